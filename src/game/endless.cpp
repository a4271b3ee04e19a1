#include "game/endless.hpp"

#include <utility>

#include "draw/workers.hpp"
#include "liminal/error.hpp"

namespace liminal {
namespace {

// How far past its block the player goes before new ones are made, so that pacing to and fro makes none.
constexpr double kLeeway = 1;
constexpr float kSecondsPerFrame = 0.004F;
// On a slow machine the game waits here, short of the edge of what exists.
constexpr double kFarthest = BlockIndex::kMetres - 8;

}  // namespace

LevelJob::Planner Endless::planner(const GenerateOptions& options, BlockIndex centre) {
  return [=] { return std::make_shared<Plan>(generate_blocks_round(centre, options)); };
}

Endless::Endless(LevelJob::Made first, GenerateOptions options, Settings& settings, const CompileOptions& compiling)
    : Venue(std::move(first.level), std::nullopt, settings, std::move(first.stage)),
      options_(std::move(options)),
      compiling_(compiling) {
  compiling_.threads = 1;
}

void Endless::tend(const Input& /*input*/, float /*seconds*/) {
  const Pose& feet = session_.player().body.pose;
  // The impossible rooms have zones of their own, and no place among the blocks.
  if (level_->zone_of(feet.cell) != 0) return;
  const Point at = level_->point_of(feet) * (1.0 / BlockIndex::kMetres);
  const auto outside = [&](BlockIndex block) {
    return (std::max(std::abs(at.x - block.x - 0.5), std::abs(at.y - block.y - 0.5)) - 0.5) * BlockIndex::kMetres;
  };
  if (!making_) {
    next_centre_ = {static_cast<int>(std::floor(at.x)), static_cast<int>(std::floor(at.y))};
    if (outside(centre_) > kLeeway) making_ = std::make_unique<LevelJob>(planner(options_, next_centre_), compiling_);
    return;
  }
  if (!making_->advance(kSecondsPerFrame) && outside(centre_) < kFarthest) return;
  LevelJob::Made made = std::exchange(making_, nullptr)->take();
  if (!made.level) throw InputError("", made.error);
  std::optional<Run> left;
  if (outside(next_centre_) < outside(centre_)) {
    centre_ = next_centre_;
    left = session_.move_to(*made.level, Session::Keep::kPlace, std::move(made.stage));
    std::swap(level_, made.level);
  }
  // Giving memory back takes milliseconds too.
  if (!kHasThreads) return;
  clearing_ = std::async(std::launch::async, [old = std::move(made), run = std::move(left)]() mutable {
    run.reset();
    old = {};
  });
}

}  // namespace liminal
