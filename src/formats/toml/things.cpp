// Things, pillars, lights and sounds: what is placed at a point.
#include "formats/toml/reader.hpp"

namespace liminal::toml_format {
namespace {

constexpr int kMostInGrid = 100'000;

Plan::Roaming read_roaming(const Table& table) {
  Plan::Roaming roaming;
  if (const auto to = table.find("to")) roaming.to = to->point();
  table.read("speed", roaming.speed, {0.01, 100});
  table.read("portable", roaming.portable);
  table.read("swings", roaming.swings);
  table.read("hidden", roaming.hidden);
  if (const auto follows = table.find("follows")) roaming.follows = follows->number({0, 1000});
  if (roaming.follows && (roaming.to || roaming.portable))
    table.reject(R"(what "follows" cannot have "to" or "portable")");
  if (roaming.to && roaming.portable) table.reject(R"(it cannot have both "to" and "portable")");
  const Point at = table.require("at").point();
  if (roaming.to && distance(at, *roaming.to) > kSizeLimits.most)
    table.require("to").reject(R"("to" should be within 2000 m of "at")");
  return roaming;
}

// Adds the item, or with "grid" rows and columns of it.
template <class Item>
void add_each(const Table& table, const Item& item, std::vector<Item>& items) {
  const auto value = table.find("grid");
  if (!value) return items.push_back(item);
  const Table grid = value->table({"count", "step"});
  const std::vector<Value> counts = grid.require("count").list("two whole numbers, such as [4, 3]", 2, 2);
  const int columns = counts[0].whole_number({1, 1000});
  const int rows = counts[1].whole_number({1, 1000});
  const Point step = grid.require("step").point();
  if (std::ssize(items) + std::int64_t{columns} * rows > kMostInGrid)
    grid.reject("this passes the limit of 100,000 of one kind");
  for (int i = 0; i < columns * rows; ++i) {
    const int row = i / columns;
    const auto shift = [&](Point point) { return Point{point.x + step.x * (i % columns), point.y + step.y * row}; };
    Item& copy = items.emplace_back(item);
    copy.place.at = shift(item.place.at);
    copy.roaming.to = item.roaming.to.transform(shift);
  }
}

std::vector<std::string> placed_keys(std::vector<std::string> own) {
  own.insert(own.end(), {"zone", "at", "grid", "to", "speed", "swings", "name", "hidden"});
  return own;
}

}  // namespace

void read_things(const Table& root, Reading& reading) {
  for (const Table& table : root.tables("thing", placed_keys({"material", "scale", "elevation", "hangs", "glows",
                                                              "portable", "pivot", "flip", "follows"}))) {
    const bool is_spot = table.find("name") && !table.find("material");
    Plan::Thing thing{.place = reading.place_of(table),
                      .material = is_spot ? kNone : reading.materials.find(table.require("material")),
                      .roaming = read_roaming(table),
                      .name = shared_name(table)};
    table.read("scale", thing.scale, {0.01, 100});
    table.read("elevation", thing.elevation, kHeightLimits);
    table.read("hangs", thing.hangs);
    table.read("glows", thing.glows);
    table.read("pivot", thing.pivot, {-100, 100});
    table.read("flip", thing.mirrored);
    add_each(table, thing, reading.plan.things);
  }
}

void read_pillars(const Table& root, Reading& reading) {
  for (const Table& table : root.tables("pillar", placed_keys({"radius", "material"}))) {
    Plan::Pillar pillar{.place = reading.place_of(table), .roaming = read_roaming(table), .name = shared_name(table)};
    table.read("radius", pillar.radius, {0.005, 100});
    if (const auto material = table.find("material")) pillar.material = reading.materials.find(*material);
    add_each(table, pillar, reading.plan.pillars);
  }
}

void read_lights(const Table& root, Reading& reading) {
  const auto keys = placed_keys({"kind", "colour", "brightness", "reach", "radius", "elevation", "angle", "pitch",
                                 "cone", "size", "flicker", "bounce", "material", "scale", "portable", "level", "hum"});
  for (const Table& table : root.tables("light", keys)) {
    Plan::Light light{.place = reading.place_of(table), .roaming = read_roaming(table), .name = shared_name(table)};
    if (const auto kind = table.find("kind")) light.kind = static_cast<Light::Kind>(kind->choice(light_kinds()));
    table.read("colour", light.colour);
    table.read("brightness", light.brightness, {0, 10'000});
    light.reach = Plan::Light::usual_reach(light.brightness);
    table.read("reach", light.reach, {0.01, 1000});
    table.read("radius", light.radius, {0, 10});
    table.read("pitch", light.pitch, {-90, 90});
    table.read("cone", light.cone, {1, 89});
    table.read("flicker", light.flicker, {0, 1});
    table.read("level", light.level, kLevelLimits);
    if (const auto hum = table.find("hum")) light.hum = hum->number(kLevelLimits);
    table.read("bounce", light.bounce, {0, 4});
    table.read("scale", light.scale, {0.01, 100});
    if (const auto size = table.find("size")) {
      const std::vector<Value> sides = size->list("[length, width], such as [1, 0.5]", 2, 2);
      light.size = {sides[1].number({0.1, 20}), sides[0].number({0.1, 20})};
    }
    if (const auto material = table.find("material")) {
      light.material = reading.materials.find(*material);
      light.elevation = 0.85F * reading.plan.materials[light.material].size.y * light.scale;
    }
    if (const auto elevation = table.find("elevation")) light.elevation = elevation->number({0, kSizeLimits.most});
    if (light.roaming.portable && light.material == kNone)
      table.reject(R"(a portable light needs a "material", such as "lantern")");
    add_each(table, light, reading.plan.lights);
  }
}

std::vector<std::string> tone_keys() { return {"volume", "pitch", "reach", "caption"}; }

Tone read_tone(const Table& table, const Value& sound, Plan& plan) {
  Tone tone{.sound = static_cast<Sound>(sound.choice(sound_names()))};
  table.read("volume", tone.volume, kLevelLimits);
  table.read("pitch", tone.pitch, {0.125, 8});
  table.read("reach", tone.reach, {0.1, 100});
  if (const auto caption = table.find("caption")) tone.caption = plan.add_text(caption->text());
  return tone;
}

void read_sounds(const Table& root, Reading& reading) {
  std::vector<std::string> keys = tone_keys();
  keys.insert(keys.begin(), {"play", "name", "zone", "at", "every", "stopped"});
  for (const Table& table : root.tables("sound", keys)) {
    Plan::Emitter emitter{.tone = read_tone(table, table.require("play"), reading.plan), .name = shared_name(table)};
    if (table.find("at") || table.find("zone")) emitter.place = reading.place_of(table);
    table.read("every", emitter.every, {0.05, 1e5});
    emitter.sounding = !table.find("stopped").transform(&Value::flag).value_or(false);
    reading.plan.emitters.push_back(emitter);
  }
}

}  // namespace liminal::toml_format
