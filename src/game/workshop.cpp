#include "game/workshop.hpp"

#include <utility>

#include "liminal/error.hpp"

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

Workshop::Workshop(Level level, const Pose& start, Settings& settings, std::string file,
                   const std::vector<std::string>& files, Time read_at, Reader reader)
    : Venue(std::make_unique<Level>(std::move(level)), start, settings),
      file_(std::move(file)),
      reader_(std::move(reader)) {
  watch(files, read_at);
}

Workshop::~Workshop() { is_unwanted_ = true; }

void Workshop::watch(const std::vector<std::string>& files, Time read_at) {
  for (const std::string& file : files) {
    const auto [entry, is_new] = stamps_.try_emplace(file, stamp_of(file));
    if (is_new && entry->second.first > read_at) is_stale_ = true;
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

// With no plan, reads one and makes a draft of it.
void Workshop::load(std::shared_ptr<const Plan> plan) {
  is_unwanted_ = false;
  loading_ = std::async(std::launch::async, [this, file = file_, plan = std::move(plan)] {
    Loaded loaded{.plan = plan, .keep = plan ? Session::Keep::kEverything : Session::Keep::kPlace};
    const auto stop_if_unwanted = [this](float) {
      if (is_unwanted_) throw InputError("", "");
    };
    try {
      if (!plan) loaded.plan = std::make_shared<Plan>(reader_(file));
      loaded.is_draft = !plan && loaded.plan->is_lit();
      loaded.level =
          std::make_unique<Level>(compile(*loaded.plan, {.draft = loaded.is_draft, .progress = stop_if_unwanted}));
    } catch (const std::exception& error) {
      loaded.error = error.what();
    }
    return loaded;
  });
}

void Workshop::take(Loaded loaded) {
  if (loaded.plan) watch(loaded.plan->files, loaded.read_at);
  if (is_stale_) return;
  complaint_ = loaded.error;
  if (!loaded.level) return;
  session_.move_to(*loaded.level, std::exchange(is_another_level_, false) ? Session::Keep::kNothing : loaded.keep);
  level_ = std::move(loaded.level);
  if (!level_->warnings.empty()) session_.hud().announce(level_->warnings.front(), 5);
  if (loaded.is_draft) load(loaded.plan);
}

void Workshop::tend(const Input& input, float seconds) {
  if (!input.dropped.empty()) {
    file_ = input.dropped;
    stamps_.clear();
    watch({file_}, Time::max());
    is_stale_ = is_another_level_ = true;
  }
  const float before = std::exchange(unwatched_, std::fmod(unwatched_ + seconds, kRetryInterval));
  if (std::floor(before / kWatchInterval) != std::floor(unwatched_ / kWatchInterval) && has_changed()) is_stale_ = true;
  if (is_stale_) is_unwanted_ = true;
  if (loading_.valid() && loading_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) take(loading_.get());
  const bool retries = !complaint_.empty() && unwatched_ < before;
  if (!loading_.valid() && (std::exchange(is_stale_, false) || retries)) load(nullptr);
}

}  // namespace liminal
