#include "formats/toml/reader.hpp"

#include <format>
#include <numbers>

#include "formats/text.hpp"
#include "liminal/files.hpp"

namespace liminal {
namespace toml_format {
namespace {

Movement read_movement(const Value& value) {
  std::vector<std::string> keys{"preset"};
  for (const MovementKey& key : kMovementKeys) keys.emplace_back(key.name);
  const Table table = value.table(keys);
  const auto preset = table.find("preset");
  const Movement base = preset && preset->choice({"walk", "quake"}) == 1 ? Movement::quake() : Movement{};
  Movement movement = base;
  table.read("height", movement.height, kBodySize);
  movement.eye_height *= movement.height / base.height;
  movement.crouch_height *= movement.height / base.height;
  for (const MovementKey& key : kMovementKeys) table.read(key.name, movement.*key.field, key.limits);
  if (!table.find("run_speed")) movement.run_speed = base.run_speed * (movement.speed / base.speed);
  if (std::max(movement.eye_height, movement.crouch_height) > movement.height) {
    table.reject(R"("eye_height" and "crouch_height" cannot be more than "height")");
  }
  return movement;
}

void read_atmosphere(const Table& root, Reading& reading) {
  Atmosphere& air = reading.plan.atmosphere;
  if (const auto value = root.find("fog")) {
    const Table fog = value->table({"colour", "half_distance", "distance"});
    fog.read("colour", air.fog);
    fog.read("half_distance", air.half_distance, {0.1, HUGE_VAL});
    fog.read("distance", air.fog_distance, {0.1, 1e6});
  }
  if (const auto value = root.find("sky")) {
    const Table sky = value->table({"material", "repeats", "horizon", "stretch"});
    air.sky.texture = sky.find("material") ? reading.materials.find(sky.require("material"))
                                           : reading.materials.find_default("evening");
    sky.read("repeats", air.sky.repeats, {0.01, 64});
    sky.read("horizon", air.sky.horizon, {-4, 4});
    const Vec2 size = reading.plan.materials[air.sky.texture].size;
    air.sky.v_per_slope = air.sky.repeats * size.x / size.y / (2 * std::numbers::pi_v<float>);
    sky.read("stretch", air.sky.v_per_slope, {0, 100});
  }
  if (const auto value = root.find("shading")) {
    const Table shading = value->table({"walls", "near", "near_limit", "light_spacing"});
    shading.read("light_spacing", reading.plan.light_spacing, {0.02, 4});
    shading.read("walls", air.wall_shading, {0, 1});
    shading.read("near", air.near_light, {0, 100});
    shading.read("near_limit", air.near_light_limit, {0, 3});
  }
}

}  // namespace

toml::table parse_document(std::string_view text, const std::string& file, std::string_view kind) {
  toml::table document;
  try {
    document = toml::parse(screened(text, file), file);
  } catch (const toml::parse_error& error) {
    const std::string cause(error.description());
    const bool may_lack_quotes = cause.contains("value type") || cause.contains("expected keys") ||
                                 cause.contains("expected 'true'") || cause.contains("expected 'false'");
    throw InputError(std::format("{}:{}", file, error.source().begin.line),
                     cause + (may_lack_quotes ? R"(; text, and keys such as "*", need quotes)" : ""));
  }
  // Before anything else, so that a newer file is not blamed for keys that this release does not know.
  for (const auto& [key, value] : Value(document, "").named_entries()) {
    if (key != "version" || value.whole_number({1, 1e6}) <= kVersion) continue;
    value.reject(std::format("this {} is version {}, and this Liminal reads up to {}; get a newer one", kind,
                             value.number(), kVersion));
  }
  return document;
}

Index Reading::zone_of(const Table& table) const {
  const std::optional<Value> name = table.find("zone");
  if (!name) return zones.contains("main") ? zones.at("main") : 0;
  const auto zone = zones.find(name->name());
  if (zone != zones.end()) return zone->second;
  name->reject(std::format("no room is in zone \"{}\"{}", name->text(), suggestion(name->text(), keys_of(zones))));
}

Plan::Place Reading::place_of(const Table& table) const {
  Plan::Place place{table.where(), zone_of(table), table.require("at").point()};
  table.read("angle", place.angle);
  return place;
}

Index Reading::found_zone(const Table& table) {
  const auto name = table.find("zone");
  return found_zone(name ? name->name() : "main");
}

Index Reading::found_zone(const std::string& name) {
  const auto [entry, is_new] = zones.try_emplace(name, static_cast<Index>(zones.size()));
  if (is_new) plan.zones.push_back(name);
  return entry->second;
}

Plan::Line Reading::line_of(const Table& table) const {
  Plan::Line line{table.where(), zone_of(table), table.require("from").point(), table.require("to").point()};
  if (!plan.lenient && distance(line.from, line.to) < kSizeLimits.least) {
    table.reject(R"("from" and "to" should be at least 1 cm apart)");
  }
  return line;
}

std::string Reading::claim_name(const Table& table) {
  const std::optional<Value> name = table.find("name");
  if (!name) return "";
  const auto [owner, is_new] = owners.try_emplace(name->name(), name->where());
  if (!is_new) name->reject(std::format("the name \"{}\" is already used, at {}", name->text(), owner->second));
  return name->name();
}

Index Reading::side_named(const Value& name) {
  const Plan::Side side = look_up(sides, name, "side");
  const auto [entry, is_new] = used_sides.try_emplace(name.name(), static_cast<Index>(plan.sides.size()));
  if (is_new) plan.sides.push_back(side);
  return entry->second;
}

std::string shared_name(const Table& table) { return table.find("name").transform(&Value::name).value_or(""); }

void read_settings(const Table& root, Reading& reading) {
  Plan& plan = reading.plan;
  root.read("title", plan.title);
  read_atmosphere(root, reading);
  if (const auto start = root.find("start")) plan.start = reading.place_of(start->table({"zone", "at", "angle"}));
  for (const Table& exit : root.tables("exit", {"zone", "at"})) plan.exits.push_back(reading.place_of(exit));
  if (const auto movement = root.find("movement")) plan.movement = read_movement(*movement);
}

void read_made(SectionReader read, const std::string& section, toml::table entry, const Origin& origin,
               Reading& reading) {
  toml::table root;
  root.insert(section, std::move(entry));
  read(Value(root, section, &origin).table({section}), reading);
}

}  // namespace toml_format

Plan parse_level(std::string_view text, const std::filesystem::path& file, const PictureReader& read) {
  using namespace toml_format;
  const toml::table document = parse_document(text, file.string(), "level");
  const Value whole(document, "the level");
  const Table root =
      whole.table({"version", "title",   "start",  "fog",    "sky",    "movement", "defaults", "material", "room",
                   "wall",    "picture", "portal", "thing",  "pillar", "light",    "side",     "line",     "trigger",
                   "shading", "lenient", "grid",   "legend", "exit",   "sound",    "counters", "rule"});

  Plan plan{.title = file.stem().string(), .where = file.string(), .zones = {}};
  Reading reading{plan, MaterialShelf(plan, read, root.find("material"))};
  root.read("lenient", plan.lenient);
  if (const auto defaults = root.find("defaults")) reading.defaults.push_back(defaults->table(style_keys()));
  const auto tile_portals = read_grids(root, reading);
  read_rooms(root, reading);
  if (plan.rooms.empty()) root.reject("the level has no rooms; add [[room]] and then rect = [0, 0, 8, 6]");
  read_triggers(root, reading);
  read_lines(root, reading);
  read_sides(root, reading);
  read_walls(root, reading);
  read_pictures(root, reading);
  for (const auto& [portal, origin] : tile_portals) read_made(read_portals, "portal", portal, origin, reading);
  read_portals(root, reading);
  read_things(root, reading);
  read_pillars(root, reading);
  read_lights(root, reading);
  read_sounds(root, reading);
  read_rules(root, reading);
  read_settings(root, reading);
  settle_ambience(plan);
  return plan;
}

}  // namespace liminal
