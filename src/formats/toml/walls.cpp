// Walls, pictures and portals: what is drawn as a line.
#include <algorithm>
#include <format>

#include "formats/text.hpp"
#include "formats/toml/reader.hpp"
#include "level/materials/built_in.hpp"

namespace liminal::toml_format {
namespace {

constexpr std::size_t kLongestSign = 400;

Index picture_material(const Table& table, Reading& reading) {
  const auto text = table.find("text");
  const auto material = table.find("material");
  if (material && !text)
    return table.find("name") ? reading.materials.copy_of(*material) : reading.materials.find(*material);
  if (material || !text) table.reject(R"(a picture needs either "material" or "text")");
  if (trimmed(text->text()).empty() || text->text().size() > kLongestSign ||
      std::ranges::count(text->text(), '\n') > 20) {
    text->reject(std::format("a sign should have from 1 to {} characters, on at most 20 lines", kLongestSign));
  }
  const auto style = table.find("style");
  return reading.materials.add(
      make_sign(trimmed(text->text()), static_cast<SignStyle>(style ? style->choice(sign_styles()) : 0)),
      table.where());
}

}  // namespace

void read_walls(const Table& root, Reading& reading) {
  std::map<Index, bool> see_through;
  for (const Table& table : root.tables("wall", {"name", "zone", "from", "to", "material", "solid"})) {
    Plan::Line line = reading.line_of(table);
    Face& face = line.left.face;
    face.blocks_bodies = true;
    table.read("solid", face.blocks_bodies);
    line.solid = face.blocks_bodies;
    if (const auto name = table.find("material")) {
      const Index material = reading.materials.find(*name);
      if (!see_through.contains(material)) see_through[material] = reading.plan.materials[material].is_see_through();
      line.solid &= !see_through[material];
      (line.solid ? face.wall : face.sheet) = reading.plan.skin_of(material);
    }
    line.right = line.left;
    reading.plan.lines.push_back(line);
    const std::string name = reading.claim_name(table);
    if (name.empty()) continue;
    reading.sides[name + ".left"] = {name + ".left", line.where, line.zone, line.from, line.to};
    reading.sides[name + ".right"] = {name + ".right", line.where, line.zone, line.to, line.from};
  }
}

void read_pictures(const Table& root, Reading& reading) {
  for (const Table& table :
       root.tables("picture", {"zone", "from", "to", "material", "text", "style", "elevation", "name", "hidden"})) {
    Plan::Line line = reading.line_of(table);
    line.name = shared_name(table);
    float elevation = 0;
    table.read("elevation", elevation, kHeightLimits);
    const Index material = picture_material(table, reading);
    if (table.find("hidden") && line.name.empty())
      table.reject(R"(a hidden picture needs a "name", so that a rule can show it)");
    table.read("hidden", reading.plan.materials[material].hidden);
    reading.plan.lines.push_back(reading.plan.picture(line, material, elevation));
  }
}

void read_sides(const Table& root, Reading& reading) {
  for (const Table& table : root.tables("side", {"name", "zone", "from", "to"})) {
    const Plan::Line line = reading.line_of(table);
    const std::string name = table.require("name").name();
    reading.claim_name(table);
    reading.sides[name] = {name, line.where, line.zone, line.from, line.to};
  }
}

std::vector<std::string> portal_keys() {
  return {"to", "one_way", "flip", "sight", "bodies", "light", "sound", "sill", "height", "step"};
}

void add_portal(const Table& table, const Value& from, bool dormant, Reading& reading) {
  Plan::Portal portal{table.where(), reading.side_named(from), reading.side_named(table.require("to"))};
  portal.dormant = dormant;
  portal.mirrored = portal.from == portal.to;
  portal.passes_bodies = portal.passes_sound = !portal.mirrored;
  table.read("flip", portal.mirrored);
  table.read("sight", portal.passes_sight);
  portal.passes_light = portal.passes_sight;
  table.read("light", portal.passes_light);
  table.read("bodies", portal.passes_bodies);
  table.read("sound", portal.passes_sound);
  table.read("sill", portal.aperture.floor, {0, kSizeLimits.most});
  table.read("height", portal.aperture.ceiling, kSizeLimits);
  portal.aperture.ceiling += std::max(portal.aperture.floor, 0.0F);
  table.read("step", portal.step, kHeightLimits);
  bool one_way = false;
  table.read("one_way", one_way);
  one_way ? reading.plan.portals.push_back(portal) : reading.plan.link(portal);
}

void read_portals(const Table& root, Reading& reading) {
  std::vector<std::string> keys = portal_keys();
  keys.insert(keys.begin(), "from");
  for (const Table& table : root.tables("portal", keys)) add_portal(table, table.require("from"), false, reading);
}

}  // namespace liminal::toml_format
