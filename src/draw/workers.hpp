#pragma once

#include <atomic>
#include <thread>
#include <vector>

namespace liminal {

/// Threads that share numbered jobs from a queue. The calling thread is worker 0.
class Workers {
 public:
  /// With `count` zero, there is one for each core.
  explicit Workers(int count);
  ~Workers();
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;

  [[nodiscard]] int count() const { return static_cast<int>(threads_.size()) + 1; }

  /// Calls `job(number, worker)` for each number below `jobs`, and returns when all are done. Allocates nothing.
  template <class Job>
  void run(int jobs, const Job& job) {
    run(jobs, &job,
        [](const void* context, int number, int worker) { (*static_cast<const Job*>(context))(number, worker); });
  }

 private:
  using Call = void (*)(const void* context, int number, int worker);

  void run(int jobs, const void* context, Call call);
  void serve(int worker);
  void take_jobs(int worker);

  const void* context_ = nullptr;
  Call call_ = nullptr;
  int jobs_ = 0;
  std::atomic<int> untaken_{0};
  std::atomic<int> unfinished_{0};
  std::atomic<unsigned> round_{0};
  std::atomic<bool> stopping_{false};
  std::vector<std::thread> threads_;
};

}  // namespace liminal
