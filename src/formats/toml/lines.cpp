// Lines and triggers: the full detail that maps from other editors need.
#include "formats/toml/reader.hpp"

namespace liminal::toml_format {
namespace {

Vec2 read_pair(const Value& value, Limits limits) {
  const std::vector<Value> both = value.list("two numbers, such as [0.5, 1]", 2, 2);
  return {both[0].number(limits), both[1].number(limits)};
}

Skin read_skin(const Value& value, Reading& reading) {
  if (!value.is_table()) return reading.plan.skin_of(reading.materials.find(value));
  const Table table = value.table({"material", "offset", "per_metre", "anchor"});
  Skin skin = reading.plan.skin_of(reading.materials.find(table.require("material")));
  if (const auto offset = table.find("offset")) skin.offset = read_pair(*offset, {-1e5, 1e5});
  if (const auto per_metre = table.find("per_metre")) skin.per_metre = read_pair(*per_metre, {1e-4, 1000});
  if (const auto anchor = table.find("anchor")) skin.anchor = static_cast<Anchor>(anchor->choice(anchors()));
  return skin;
}

Plan::Aspect read_aspect(const Value& value, Index zone, Reading& reading) {
  const Table table =
      value.table({"room", "wall", "upper", "lower", "sheet", "hanging", "brightness", "blocks", "on_use", "on_cross"});
  Plan::Aspect aspect;
  Face& face = aspect.face;
  if (const auto room = table.find("room")) {
    aspect.room = look_up(reading.rooms, *room, "room");
    if (reading.plan.rooms[aspect.room].zone != zone) room->reject("this room is not in the line's zone");
  }
  for (const auto& [key, part] : kSkinKeys) {
    if (const auto skin = table.find(key)) face.*part = read_skin(*skin, reading);
  }
  if (const auto hanging = table.find("hanging")) face.hanging = static_cast<Hanging>(hanging->choice(hangings()));
  table.read("brightness", face.extra_brightness, {-3, 3});
  table.read("blocks", face.blocks_bodies);
  if (const auto trigger = table.find("on_use")) face.on_use = look_up(reading.triggers, *trigger, "trigger");
  if (const auto trigger = table.find("on_cross")) face.on_cross = look_up(reading.triggers, *trigger, "trigger");
  return aspect;
}

}  // namespace

Motion read_motion(const Table& table, Index room) {
  const auto ceiling = table.find("ceiling");
  if (ceiling.has_value() == table.find("floor").has_value()) table.reject(R"(give either "floor" or "ceiling")");
  Motion motion{room, ceiling.has_value()};
  table.read(ceiling ? "ceiling" : "floor", motion.target, kHeightLimits);
  return motion;
}

void read_pace(const Table& table, Motion& motion) {
  table.read("speed", motion.speed, {0.001, 1000});
  table.read("wait", motion.wait, {0, 1e6});
}

void read_triggers(const Table& root, Reading& reading) {
  for (const Table& table : root.tables("trigger", {"name", "moves", "teleport"})) {
    reading.triggers[table.require("name").name()] = static_cast<Index>(reading.plan.triggers.size());
    reading.claim_name(table);
    Plan::Trigger& trigger = reading.plan.triggers.emplace_back();
    for (const Table& move : table.tables("moves", {"room", "floor", "ceiling", "speed", "wait"})) {
      read_pace(move,
                trigger.motions.emplace_back(read_motion(move, look_up(reading.rooms, move.require("room"), "room"))));
    }
    if (const auto to = table.find("teleport")) trigger.teleport = reading.place_of(to->table({"zone", "at", "angle"}));
  }
}

void read_lines(const Table& root, Reading& reading) {
  for (const Table& table : root.tables("line", {"zone", "from", "to", "solid", "left", "right"})) {
    Plan::Line line = reading.line_of(table);
    table.read("solid", line.solid);
    if (const auto left = table.find("left")) line.left = read_aspect(*left, line.zone, reading);
    if (const auto right = table.find("right")) line.right = read_aspect(*right, line.zone, reading);
    reading.plan.lines.push_back(line);
  }
}

}  // namespace liminal::toml_format
