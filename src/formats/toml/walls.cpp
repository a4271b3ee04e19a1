// Walls, pictures and portals: what is drawn as a line.
#include <algorithm>
#include <format>

#include "formats/io.hpp"
#include "formats/toml/reader.hpp"
#include "level/materials/built_in.hpp"

namespace liminal::toml_format {
namespace {

constexpr std::size_t kLongestSign = 400;

Index picture_material(const Table& table, Reading& reading) {
  const auto text = table.find("text");
  if (text.has_value() == table.find("material").has_value())
    table.reject(R"(a picture needs either "material" or "text")");
  if (!text) return reading.materials.find(table.require("material"));
  if (trimmed(text->text()).empty() || text->text().size() > kLongestSign ||
      std::ranges::count(text->text(), '\n') > 20) {
    text->reject(std::format("a sign should have from 1 to {} characters, on at most 20 lines", kLongestSign));
  }
  return reading.materials.add(make_sign(trimmed(text->text())), table.where());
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
  for (const Table& table : root.tables("picture", {"zone", "from", "to", "material", "text", "elevation"})) {
    const Plan::Line line = reading.line_of(table);
    float elevation = 0;
    table.read("elevation", elevation, kHeightLimits);
    reading.plan.lines.push_back(reading.plan.picture(line, picture_material(table, reading), elevation));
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

void read_portals(const Table& root, Reading& reading) {
  Plan& plan = reading.plan;
  const auto side_named = [&](const Value& name) {
    const auto side = reading.sides.find(name.name());
    if (side == reading.sides.end()) {
      name.reject(std::format("the portal leads nowhere: there is no side called \"{}\"{}", name.text(),
                              suggestion(name.text(), keys_of(reading.sides))));
    }
    const auto [entry, is_new] = reading.used_sides.try_emplace(side->first, static_cast<Index>(plan.sides.size()));
    if (is_new) plan.sides.push_back(side->second);
    return entry->second;
  };
  for (const Table& table :
       root.tables("portal", {"from", "to", "one_way", "flip", "sight", "bodies", "light", "sill", "height", "step"})) {
    Plan::Portal portal{table.where(), side_named(table.require("from")), side_named(table.require("to"))};
    portal.mirrored = portal.from == portal.to;
    portal.passes_bodies = !portal.mirrored;
    table.read("flip", portal.mirrored);
    table.read("sight", portal.passes_sight);
    portal.passes_light = portal.passes_sight;
    table.read("light", portal.passes_light);
    table.read("bodies", portal.passes_bodies);
    table.read("sill", portal.aperture.floor, {0, kSizeLimits.most});
    table.read("height", portal.aperture.ceiling, kSizeLimits);
    portal.aperture.ceiling += std::max(portal.aperture.floor, 0.0F);
    table.read("step", portal.step, kHeightLimits);
    bool one_way = false;
    table.read("one_way", one_way);
    if (one_way) {
      plan.portals.push_back(portal);
    } else {
      plan.link(portal);
    }
  }
}

}  // namespace liminal::toml_format
