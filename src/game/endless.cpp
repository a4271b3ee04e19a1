#include "game/endless.hpp"

#include <utility>

namespace liminal {
namespace {

// How far past its block the player goes before new ones are made, so that pacing to and fro makes none.
constexpr double kLeeway = 1;
// On a slow machine the game waits here, short of the edge of what exists.
constexpr double kFarthest = BlockIndex::kMetres - 8;

}  // namespace

Endless::Made::Made(BlockIndex middle, const GenerateOptions& options, const CompileOptions& compiling)
    : centre(middle),
      level(std::make_unique<Level>(compile(generate_blocks_round(middle, options), compiling))),
      stage(std::make_unique<Stage>(level->world)),
      start(level->start) {}

Endless::Endless(const GenerateOptions& options, Settings& settings, bool surfaces)
    : Endless(Made({}, options, {.surfaces = surfaces}), options, settings, surfaces) {}

Endless::Endless(Made first, GenerateOptions options, Settings& settings, bool surfaces)
    : Venue(std::move(first.level), first.start, settings, std::move(first.stage)),
      options_(std::move(options)),
      surfaces_(surfaces) {}

void Endless::tend(const Input& /*input*/, float /*seconds*/) {
  const Pose& feet = session_.player().body.pose;
  // The impossible rooms have zones of their own, and no place among the blocks.
  if (level_->zone_of(feet.cell) != 0) return;
  const Point at = level_->point_of(feet) * (1.0 / BlockIndex::kMetres);
  const auto outside = [&](BlockIndex block) {
    return (std::max(std::abs(at.x - block.x - 0.5), std::abs(at.y - block.y - 0.5)) - 0.5) * BlockIndex::kMetres;
  };
  if (!making_.valid()) {
    const BlockIndex here{static_cast<int>(std::floor(at.x)), static_cast<int>(std::floor(at.y))};
    if (outside(centre_) > kLeeway)
      making_ = std::async(std::launch::async,
                           [this, here] { return Made(here, options_, {.surfaces = surfaces_, .threads = 1}); });
    return;
  }
  if (outside(centre_) < kFarthest && making_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
  Made made = making_.get();
  std::optional<Run> left;
  if (outside(made.centre) < outside(centre_)) {
    centre_ = made.centre;
    left = session_.move_to(*made.level, Session::Keep::kPlace, std::move(made.stage));
    std::swap(level_, made.level);
  }
  // Giving memory back takes milliseconds too.
  clearing_ = std::async(std::launch::async, [level = std::move(made.level), stage = std::move(made.stage),
                                              run = std::move(left)]() mutable {
    run.reset();
    stage.reset();
    level.reset();
  });
}

}  // namespace liminal
