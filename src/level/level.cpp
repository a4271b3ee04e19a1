#include "liminal/level.hpp"

#include <algorithm>
#include <format>

#include "core/sprites.hpp"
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

Stage::Stage(const World& world)
    : world_(world),
      progress_(world.motions.size()),
      prop_sprites_(world.props.size() * Prop::kMostSprites),
      counters_(world.counters.begin(), world.counters.end()),
      rules_(world.rules.size()),
      lights_(world.lights.begin(), world.lights.end()),
      light_(world.baked_light.begin(), world.baked_light.end()) {
  for (const Room& room : world.rooms) heights_.push_back(room.heights);
  for (const Side& side : world.sides) portals_.push_back(side.portal);
  for (const Prop& prop : world.props) {
    props_.push_back(prop.home);
    prop_modes_.push_back(prop.mode);
  }
  for (Index i = 0; i < world.textures.size(); ++i) textures_.push_back(world.textures[i].hidden ? kNone : i);
  for (const Emitter& emitter : world.emitters) sounding_.push_back(emitter.sounding ? 1 : 0);
  if (world.is_lit()) live_light_ = std::make_unique<LiveLight>(world);
  follow_props(scene());
}

Stage::~Stage() = default;

Colour Stage::light_at(const Pose& place) {
  const Cell& cell = world_.cells[place.cell];
  return cell.floor_chart != kNone ? live_light_->measure(scene(), place) : world_.rooms[cell.room].ambience.amount();
}

}  // namespace liminal
