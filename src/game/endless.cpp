#include "game/endless.hpp"

#include <utility>

namespace liminal {
namespace {

// How far past its block the player goes before new ones are made, so that pacing to and fro makes none.
constexpr double kLeeway = 1;
// On a slow machine the game waits here, short of the edge of what exists.
constexpr double kFarthest = BlockIndex::kMetres - 8;

}  // namespace

Endless::Endless(GenerateOptions options, const Settings& settings, bool surfaces)
    : options_(std::move(options)),
      surfaces_(surfaces),
      level_(make({}, 0).level),
      session_(*level_, level_->start, settings) {}

Endless::Made Endless::make(BlockIndex centre, int threads) const {
  auto level = std::make_unique<Level>(
      compile(generate_blocks_round(centre, options_), {.surfaces = surfaces_, .threads = threads}));
  auto stage = std::make_unique<Stage>(level->world);
  return {centre, std::move(level), std::move(stage)};
}

void Endless::advance(const Input& input, float seconds) {
  session_.advance(input, seconds);
  const Pose& feet = session_.player().body.pose;
  // The impossible rooms have zones of their own, and no place among the blocks.
  if (level_->zone_of(feet.cell) != 0) return;
  const Point at = level_->point_of(feet) * (1.0 / BlockIndex::kMetres);
  const auto outside = [&](BlockIndex block) {
    return (std::max(std::abs(at.x - block.x - 0.5), std::abs(at.y - block.y - 0.5)) - 0.5) * BlockIndex::kMetres;
  };
  if (!making_.valid()) {
    const BlockIndex here{static_cast<int>(std::floor(at.x)), static_cast<int>(std::floor(at.y))};
    if (outside(centre_) > kLeeway) making_ = std::async(std::launch::async, [this, here] { return make(here, 1); });
    return;
  }
  if (outside(centre_) < kFarthest && making_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
  Made made = making_.get();
  if (outside(made.centre) < outside(centre_)) {
    centre_ = made.centre;
    made.stage = session_.move_to(*made.level, Session::Keep::kPlace, std::move(made.stage));
    std::swap(level_, made.level);
  }
  // Giving memory back takes milliseconds too.
  clearing_ = std::async(std::launch::async, [old = std::move(made)]() mutable { old = {}; });
}

}  // namespace liminal
