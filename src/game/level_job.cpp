#include "game/level_job.hpp"

#include <chrono>

#include "draw/workers.hpp"

namespace liminal {

LevelJob::LevelJob(Planner planner, const CompileOptions& options) : planner_(std::move(planner)), options_(options) {
  options_.sliced |= !kHasThreads;
  if (options_.sliced) return;
  thread_ = std::async(std::launch::async, [this] {
    while (step()) {
    }
  });
}

// Returns whether there is more to do.
bool LevelJob::step() try {
  if (!made_.plan) {
    made_.plan = planner_();
    compilation_ = std::make_unique<Compilation>(*made_.plan, options_);
  } else if (made_.level) {
    made_.stage = std::make_unique<Stage>(made_.level->world);
    return false;
  } else if (compilation_->step()) {
    progress_ = compilation_->progress();
  } else {
    made_.level = std::make_unique<Level>(compilation_->take());
    compilation_.reset();
  }
  return made_.level || !is_abandoned_;
} catch (const std::exception& error) {
  made_.level.reset();
  made_.error = error.what();
  return false;
}

bool LevelJob::advance(float seconds) {
  using Clock = std::chrono::steady_clock;
  if (thread_.valid()) return thread_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  for (const Clock::time_point began = Clock::now();
       !is_over_ && std::chrono::duration<float>(Clock::now() - began).count() < seconds;)
    is_over_ = !step();
  return is_over_;
}

LevelJob::Made LevelJob::take() {
  thread_.valid() ? thread_.wait() : void(advance(kInfinity));
  return std::move(made_);
}

}  // namespace liminal
