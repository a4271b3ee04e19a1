#include "liminal/level.hpp"

#include <algorithm>
#include <format>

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

}  // namespace liminal
