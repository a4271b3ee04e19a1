#include "game/workshop.hpp"

#include <utility>

namespace liminal {
namespace {

constexpr float kWatchInterval = 0.01F;
// What is wrong may be a file that does not exist yet, and so is not watched.
constexpr float kRetryInterval = 1;

auto stamp_of(const std::string& file) {
  std::error_code missing;
  return std::pair(std::filesystem::last_write_time(file, missing), std::filesystem::file_size(file, missing));
}

}  // namespace

Workshop::Workshop(LevelJob::Made first, const std::optional<Pose>& start, Settings& settings, std::string file,
                   Time read_at, Reader reader)
    : Venue(std::move(first.level), start, settings, std::move(first.stage)),
      file_(std::move(file)),
      reader_(std::move(reader)),
      read_at_(read_at) {
  watch(first.plan->files);
}

void Workshop::watch(const std::vector<std::string>& files) {
  for (const std::string& file : files) {
    const auto [entry, is_new] = stamps_.try_emplace(file, stamp_of(file));
    if (is_new && entry->second.first > read_at_) is_stale_ = true;
  }
}

bool Workshop::has_changed() {
  bool changed = false;
  for (auto& [file, stamp] : stamps_) {
    const Stamp now = stamp_of(file);
    changed |= std::exchange(stamp, now) != now;
  }
  return changed;
}

void Workshop::take(LevelJob::Made made) {
  if (made.plan) watch(made.plan->files);
  if (is_stale_) return;
  complaint_ = made.error;
  if (!made.level) return;
  const Session::Keep keep = std::exchange(keep_, Session::Keep::kPlace);
  session_.move_to(*made.level, keep, std::move(made.stage));
  level_ = std::move(made.level);
  if (!level_->warnings.empty()) session_.hud().announce(level_->warnings.front(), 5);
  if (keep == Session::Keep::kEverything || !made.plan->is_lit()) return;
  keep_ = Session::Keep::kEverything;
  loading_ = std::make_unique<LevelJob>([plan = made.plan] { return plan; }, CompileOptions());
}

void Workshop::tend(const Input& input, float seconds) {
  if (!input.dropped.empty()) {
    file_ = input.dropped;
    stamps_ = {{file_, stamp_of(file_)}};
    is_stale_ = true;
    keep_ = Session::Keep::kNothing;
  }
  const float before = std::exchange(unwatched_, std::fmod(unwatched_ + seconds, kRetryInterval));
  if (std::floor(before / kWatchInterval) != std::floor(unwatched_ / kWatchInterval) && has_changed()) is_stale_ = true;
  if (loading_ && is_stale_) loading_->abandon();
  if (loading_ && loading_->advance(seconds)) take(std::exchange(loading_, nullptr)->take());
  const bool retries = !complaint_.empty() && unwatched_ < before;
  if (loading_ || !(std::exchange(is_stale_, false) || retries)) return;
  if (keep_ == Session::Keep::kEverything) keep_ = Session::Keep::kPlace;
  read_at_ = Time::clock::now();
  loading_ = std::make_unique<LevelJob>([read = reader_, file = file_] { return std::make_shared<Plan>(read(file)); },
                                        CompileOptions{.draft = true});
}

}  // namespace liminal
