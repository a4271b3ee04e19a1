// A room's heights and looks, which defaults, grids and legends can give too.
#include <format>

#include "formats/toml/reader.hpp"

namespace liminal::toml_format {
namespace {

constexpr float kUnsetAmbient = -kInfinity;

class Style {
 public:
  Style(std::vector<Table> tables, Reading& reading) : tables_(std::move(tables)), reading_(reading) {
    tables_.insert(tables_.end(), reading.defaults.begin(), reading.defaults.end());
  }

  Plan::Room read() {
    Plan::Room room{.heights = heights(), .ambience = {kUnsetAmbient}};
    const auto walls = find("wall_material", "material");
    room.walls = walls ? reading_.materials.find(*walls) : reading_.materials.find_default("wallpaper");
    room.floor = covering("floor_material", "carpet");
    room.ceiling = covering("ceiling_material", "ceiling_tiles");
    if (const auto riser = find("riser_material")) room.riser = reading_.materials.find(*riser);
    if (const auto ambient = find("ambient")) room.ambience.brightness = ambient->number({-2, 3});
    if (const auto colour = find("ambient_colour")) room.ambience.tint = colour->colour();
    if (const auto water = find("water")) room.water.surface = water->number(kHeightLimits);
    if (const auto colour = find("water_colour")) room.water.tint = colour->colour();
    return room;
  }

 private:
  // From the first table that has either key.
  [[nodiscard]] std::optional<Value> find(std::string_view key, std::string_view or_else = {}) const {
    for (const Table& table : tables_) {
      if (auto value = table.find(key).or_else([&] { return table.find(or_else); })) return value;
    }
    return std::nullopt;
  }

  [[nodiscard]] Heights heights() const {
    const auto given_floor = find("floor");
    const float floor = given_floor ? given_floor->number(kHeightLimits) : 0;
    for (const Table& table : tables_) {
      const auto height = table.find("height");
      const auto ceiling = table.find("ceiling");
      if (height && ceiling) table.reject(R"(give "ceiling" or "height", not both)");
      if (height) return {floor, floor + height->number({0, kSizeLimits.most})};
      if (!ceiling) continue;
      const float level = ceiling->number(kHeightLimits);
      if (level >= floor || reading_.plan.lenient) return {floor, level};
      tables_.front().reject(std::format("the ceiling ({:g}) is below the floor ({:g})", level, floor));
    }
    return {floor, floor + Plan::Room().heights.ceiling};
  }

  Plan::Covering covering(std::string_view key, const std::string& fallback) {
    std::optional<Value> name = find(key, "material");
    if (!name) return {reading_.materials.find_default(fallback)};
    Plan::Covering covering;
    if (name->is_table()) {
      const Table placed = name->table({"name", "origin", "angle", "scale", "flip"});
      placed.read("origin", covering.origin);
      placed.read("angle", covering.angle);
      placed.read("scale", covering.scale, {0.01, 100});
      placed.read("flip", covering.mirrored);
      name = placed.require("name");
    }
    covering.material = name->name() == "sky" ? kNone : reading_.materials.find(*name);
    return covering;
  }

  std::vector<Table> tables_;
  Reading& reading_;
};

}  // namespace

std::vector<std::string> style_keys() {
  return {"floor",          "ceiling",          "height",         "material", "wall_material",
          "floor_material", "ceiling_material", "riser_material", "ambient",  "ambient_colour",
          "water",          "water_colour"};
}

Plan::Room read_style(std::vector<Table> tables, Reading& reading) { return Style(std::move(tables), reading).read(); }

void settle_ambience(Plan& plan) {
  for (Plan::Room& room : plan.rooms) {
    if (room.ambience.brightness == kUnsetAmbient) room.ambience.brightness = plan.usual_ambient();
  }
}

}  // namespace liminal::toml_format
