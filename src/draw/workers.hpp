#pragma once

#include <atomic>
#include <thread>
#include <vector>

namespace liminal {

#ifdef __EMSCRIPTEN__
inline constexpr bool kHasThreads = false;
#else
inline constexpr bool kHasThreads = true;
#endif

/// Threads that share numbered jobs. The calling thread is worker 0.
///
/// Each has the same share of the jobs every time, and takes from the end of another's only when its own is done. That
/// keeps a strip of the frame in one core's cache; moving it between cores can cost as much as drawing it.
class Workers {
 public:
  /// With none wanted, there is one for each core.
  explicit Workers(int wanted);
  ~Workers();
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;

  [[nodiscard]] int count() const { return static_cast<int>(shares_.size()); }

  /// Calls `job(number, worker)` for each number below `jobs`, and returns when all are done. Allocates nothing.
  template <class Job>
  void run(int jobs, const Job& job) {
    run(jobs, &job,
        [](const void* context, int number, int worker) { (*static_cast<const Job*>(context))(number, worker); });
  }

 private:
  using Call = void (*)(const void* context, int number, int worker);

  struct alignas(8) Untaken {
    int first;
    int end;
  };
  struct alignas(64) Share {
    std::atomic<Untaken> untaken;
  };

  void run(int jobs, const void* context, Call call);
  void serve(int worker);
  void take_jobs(int worker);
  void finish_one();
  void await_finish() const;

  const void* context_ = nullptr;
  Call call_ = nullptr;
  std::vector<Share> shares_;
  std::atomic<int> unfinished_{0};
  std::atomic<unsigned> round_{0};
  std::atomic<bool> stopping_{false};
  std::vector<std::thread> threads_;
};

}  // namespace liminal
