#include "liminal/check.hpp"

#include <format>

#include "level/cell_index.hpp"
#include "level/reach.hpp"

namespace liminal {

Report check(const Level& level) {
  const World& world = level.world;
  Report report{.cells = world.cells.size(), .portals = world.portals.size(), .warnings = level.warnings};
  std::vector<bool> has_floor(world.rooms.size());
  for (Index cell = 0; cell < world.cells.size(); ++cell) {
    report.floor_area += area_of(world, cell);
    has_floor[world.cells[cell].room] = true;
  }

  const std::vector<bool> reachable = reachable_rooms(level);
  for (Index room = 0; room < world.rooms.size(); ++room) {
    const RoomLabel& label = level.room_labels[room];
    if (!has_floor[room]) continue;
    ++report.rooms;
    if (reachable[room] || label.scenery) continue;
    ++report.unreachable_rooms;
    if (level.lenient) continue;
    report.problems.push_back(
        std::format("{}: {} cannot be reached from the start; if it is only to be looked at, set scenery = true",
                    label.where, describe_room(label.name)));
  }
  if (level.lenient && report.unreachable_rooms > 0) {
    report.warnings.push_back(
        std::format("{}: {} rooms cannot be reached from the start", level.where, report.unreachable_rooms));
  }

  const Index start_room = world.cells[level.start.cell].room;
  const auto [floor, ceiling] = world.rooms[start_room].heights;
  if (ceiling - floor < level.movement.crouch_height) {
    report.problems.push_back(std::format("{}: the start is in a room {:g} m high, too low even to crouch in",
                                          level.room_labels[start_room].where, ceiling - floor));
  }
  return report;
}

}  // namespace liminal
