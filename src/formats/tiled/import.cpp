#include "formats/tiled/import.hpp"

#include <format>

#include "formats/text.hpp"
#include "formats/tiled/importing.hpp"

namespace liminal::tiled {
namespace {

using namespace toml_format;

std::string listed(const auto& names) {
  constexpr int kMostListed = 6;
  std::string list;
  for (int count = 0; const std::string& name : std::set<std::string>(names.begin(), names.end())) {
    if (++count > kMostListed) return list + " and more";
    list += (count > 1 ? ", " : "") + name;
  }
  return list;
}

// The map's own properties, such as "fog_colour", as the tables of our format.
toml::table settings_of(const Properties& properties) {
  toml::table settings;
  for (const std::string section : {"fog", "sky", "movement"}) {
    Properties part;
    for (const auto& [name, value] : properties) {
      if (name.starts_with(section + '_')) part[name.substr(section.size() + 1)] = value;
    }
    if (!part.empty()) settings.insert(section, table_of(part));
  }
  return settings;
}

void add_warnings(const Importing& importing, Plan& plan) {
  const auto warn = [&](const std::string& text) { plan.warnings.push_back(plan.where + ": " + text); };
  if (const auto& missing = importing.art.missing(); !missing.empty()) {
    warn(std::format("pictures with placeholders: {}, such as {}", missing.size(), *missing.begin()));
  }
  if (importing.skipped_count > 0) {
    warn(std::format("objects left out, for having no class of ours or no floor: {} ({})", importing.skipped_count,
                     listed(importing.skipped)));
  }
  if (importing.map.image_layers > 0) warn(std::format("image layers left out: {}", importing.map.image_layers));
  if (!importing.unknown_properties.empty())
    warn("these properties mean nothing here: " + listed(importing.unknown_properties));
}

}  // namespace

toml::table table_of(const Properties& properties) {
  toml::table table;
  for (const auto& [name, value] : properties) {
    std::visit([&](const auto& known) { table.insert(name, known); }, value);
  }
  return table;
}

std::string zone_of(const Properties& properties) {
  const auto zone = properties.find("zone");
  return zone == properties.end()
             ? "main"
             : std::visit([](const auto& name) { return lower_case(std::format("{}", name)); }, zone->second);
}

bool holds_walls(const Layer& layer) {
  if (layer.kind == "wall" || layer.kind == "floor") return layer.kind == "wall";
  const std::string groups = lower_case(layer.groups);
  const std::string names = lower_case(layer.name) + (groups.contains("blockout") ? "" : groups);
  if (lower_case(layer.name).contains("floor") || lower_case(layer.name).contains("blockout")) return false;
  return std::ranges::any_of(
      std::array{"wall", "solid", "collision", "collide", "block", "obstacle"},
      [&](const std::string& word) { return names.contains(word) || is_set(layer.properties, word); });
}

Plan import_map(std::string_view text, const std::filesystem::path& file) {
  const Map map = read_map(text, file);
  Plan plan{.title = file.stem().string(), .where = map.where, .zones = {}, .files = map.files};
  Reading reading{plan, MaterialShelf(plan, pictures_in(file.parent_path(), plan.files), std::nullopt)};
  Importing importing{map, reading};

  // Other programs keep their own properties on a map, so those pass without a word.
  std::vector<std::string> foreign;
  const Origin origin{map.where, &foreign};
  const toml::table properties = table_of(map.properties);
  const Value whole(properties, "the map", &origin);
  reading.defaults.push_back(whole.table(style_keys()));
  if (const auto size = whole.table({"tile"}).find("tile")) importing.tile_size = size->precise_number({0.1, 100});
  import_tile_layers(importing);
  import_objects(importing);
  if (plan.rooms.empty())
    throw InputError(map.where, "it has nothing to stand on: paint some tiles, or draw a rectangle or polygon");
  for (const auto& [zone, grid] : importing.grids) {
    if (!plan.start && grid.zone == 0) plan.start = grid.open_spot();
  }

  const toml::table settings = settings_of(map.properties);
  read_settings(Value(settings, "the map", &origin).table({"fog", "sky", "movement"}), reading);
  whole.table({"title"}).read("title", plan.title);
  settle_ambience(plan);
  add_warnings(importing, plan);
  return plan;
}

}  // namespace liminal::tiled
