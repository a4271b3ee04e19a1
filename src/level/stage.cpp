#include "core/state.hpp"
#include "draw/live_light.hpp"
#include "liminal/level.hpp"

namespace liminal {

Stage::Stage(const World& world) : world_(world), light_(world.baked_light.begin(), world.baked_light.end()) {
  Arena measuring;
  starting_state(world, measuring);
  memory_.resize(measuring.used());
  Arena arena(memory_);
  state_ = starting_state(world, arena);
  if (world.is_lit()) live_light_ = std::make_unique<LiveLight>(world);
  state_.light = light_;
  state_.live_light = live_light_.get();
}

Stage::~Stage() = default;

Colour Stage::light_at(const Pose& place) {
  const Cell& cell = world_.cells[place.cell];
  return cell.floor_chart != kNone ? live_light_->measure(scene(), place) : world_.rooms[cell.room].ambience.amount();
}

}  // namespace liminal
