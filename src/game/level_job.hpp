#pragma once

#include <atomic>
#include <functional>
#include <future>

#include "liminal/level.hpp"

namespace liminal {

/// Makes a level while frames go on: on another thread, or where there are none, a little in each frame.
class LevelJob {
 public:
  /// It may throw `InputError`.
  using Planner = std::function<std::shared_ptr<const Plan>()>;

  struct Made {
    std::shared_ptr<const Plan> plan;  ///< if it got that far
    std::unique_ptr<Level> level;      ///< null if it failed or was abandoned
    std::unique_ptr<Stage> stage;
    std::string error;
  };

  LevelJob(Planner planner, const CompileOptions& options);
  ~LevelJob() { abandon(); }

  /// Returns whether it is over. `seconds` is what it may take of this thread, if it has no other.
  bool advance(float seconds);
  void abandon() { is_abandoned_ = true; }
  [[nodiscard]] float progress() const { return progress_; }
  /// Waits for it to be over.
  Made take();

 private:
  bool step();

  Planner planner_;
  CompileOptions options_;
  Made made_;
  std::unique_ptr<Compilation> compilation_;
  bool is_over_ = false;
  std::atomic<float> progress_ = 0;
  std::atomic<bool> is_abandoned_ = false;
  std::future<void> thread_;
};

}  // namespace liminal
