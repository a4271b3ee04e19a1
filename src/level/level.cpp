#include "liminal/level.hpp"

#include <algorithm>
#include <format>

#include "core/state.hpp"
#include "draw/live_light.hpp"
#include "level/cell_index.hpp"
#include "liminal/error.hpp"

namespace liminal {

std::string describe_room(const std::string& name) { return name.empty() ? "this room" : "room \"" + name + '"'; }

std::optional<Pose> Level::locate(Index zone, Point at, float angle) const {
  const Point origin = zones[zone].origin;
  const Vec2 position{static_cast<float>(at.x - origin.x), static_cast<float>(at.y - origin.y)};
  const Index cell = find_cell(world, zones[zone], position);
  if (cell == kNone) return std::nullopt;
  return Pose{cell, position, world.rooms[world.cells[cell].room].heights.floor, direction(angle)};
}

Pose Level::require(const Plan::Place& place, const std::string& what) const {
  if (const std::optional<Pose> pose = locate(place.zone, place.at, place.angle)) return *pose;
  throw InputError(place.where, std::format("{} is at ({}, {}), which is in no room of zone \"{}\"", what, place.at.x,
                                            place.at.y, zones[place.zone].name));
}

Index Level::zone_of(Index cell) const {
  const auto ends_before = [&](const Zone& zone) { return zone.cells.first + zone.cells.count <= cell; };
  return static_cast<Index>(std::ranges::partition_point(zones, ends_before) - zones.begin());
}

Point Level::point_of(const Pose& pose) const {
  const Point origin = zones[zone_of(pose.cell)].origin;
  return {origin.x + pose.position.x, origin.y + pose.position.y};
}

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
