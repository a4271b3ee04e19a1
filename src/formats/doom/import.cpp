#include "formats/doom/import.hpp"

#include <algorithm>
#include <format>

#include "formats/io.hpp"

namespace liminal::doom {
namespace {

// Doom has sixteen light levels. Each is four of its 32 colour maps, and nearness brightens by up to 23.5 more.
constexpr float kLightStep = 1.0F / 8;
constexpr Atmosphere kDiminishingLight{.near_light = 1.25F, .near_light_limit = 23.5F / 32};

float brightness_of(int light) {
  const int level = std::clamp(light, 0, 255) / 16;
  return std::min(1 - static_cast<float>(15 - level) * kLightStep + 1.0F / 64, 1.0F);
}

// A hair under 16 units across, so that a gap of exactly the body's width is not a squeeze.
constexpr Movement kDoomBody{.radius = 15.9F / kUnitsPerMetre,
                             .height = 56 * kMetresPerHeightUnit,
                             .eye_height = 41 * kMetresPerHeightUnit,
                             .crouch_height = 28 * kMetresPerHeightUnit,
                             .step = 24 * kMetresPerHeightUnit,
                             .step_down = 24 * kMetresPerHeightUnit,
                             .speed = 7,
                             .run_speed = 14,
                             .crouch_speed = 3.5F,
                             .stop_speed = 3,
                             .air_speed = 1.5F,
                             .gravity = 30,
                             .jump_speed = 9};

std::string sky_name(const std::string& map) {
  if (map.size() == 4 && map[0] == 'E' && map[2] == 'M') return std::string("SKY") + map[1];
  if (!map.starts_with("MAP") || map < "MAP12") return "SKY1";
  return map < "MAP21" ? "SKY2" : "SKY3";
}

Plan::Aspect aspect_of(const Map& map, const Linedef& line, Index index, bool solid, Art& art, const Plan& plan) {
  if (index == kNone) return {};
  const Sidedef& side = map.sidedefs[index];
  const auto skin = [&](const std::string& name, Anchor anchor) {
    const Index material = art.wall(name);
    if (material == kNone) return Skin{};
    const Vec2 per_metre = plan.skin_of(material).per_metre;
    const bool stands_on_anchor = anchor == Anchor::kFloor || anchor == Anchor::kOpeningFloor;
    const Vec2 offset{side.offset.x / kUnitsPerMetre * per_metre.x,
                      side.offset.y * kMetresPerHeightUnit * per_metre.y + (stands_on_anchor ? 1.0F : 0.0F)};
    return Skin{material, per_metre, offset, anchor};
  };
  Face face{.blocks_bodies = line.blocking, .hanging = line.wraps_middle ? Hanging::kFilling : Hanging::kOnce};
  if (solid) {
    face.wall = skin(side.middle, line.lower_unpegged ? Anchor::kFloor : Anchor::kCeiling);
  } else {
    face.upper = skin(side.upper, line.upper_unpegged ? Anchor::kCeiling : Anchor::kFarCeiling);
    face.lower = skin(side.lower, line.lower_unpegged ? Anchor::kCeiling : Anchor::kFarFloor);
    face.sheet = skin(side.middle, line.lower_unpegged ? Anchor::kOpeningFloor : Anchor::kOpeningCeiling);
  }
  // Doom tells corners apart by lighting walls along the two axes differently.
  if (line.from.x == line.to.x)
    face.extra_brightness = std::min(kLightStep, 1 - brightness_of(map.sectors[side.sector].light));
  if (line.from.y == line.to.y) face.extra_brightness = -kLightStep;
  return {face, side.sector};
}

void import_geometry(const Map& map, Art& art, Plan& plan) {
  // For walls that the map leaves without a texture, or without a line.
  const auto bare = static_cast<Index>(plan.materials.size());
  plan.materials.push_back({.name = "bare", .image = Image(1, 1, 0xFF202020)});
  for (const Sector& sector : map.sectors) {
    plan.rooms.push_back(
        {.name = std::format("sector {}", plan.rooms.size()),
         .where = map.where,
         .heights = {sector.heights.floor * kMetresPerHeightUnit, sector.heights.ceiling * kMetresPerHeightUnit},
         .floor = {art.flat(sector.floor)},
         .ceiling = {art.flat(sector.ceiling)},
         .walls = bare,
         .ambience = {brightness_of(sector.light)}});
  }
  for (const Linedef& line : map.linedefs) {
    const bool solid = !line.two_sided || line.front == kNone || line.back == kNone;
    plan.lines.push_back({.from = in_metres(line.from),
                          .to = in_metres(line.to),
                          .left = aspect_of(map, line, line.back, solid, art, plan),
                          .right = aspect_of(map, line, line.front, solid, art, plan),
                          .solid = solid});
  }
}

void import_start(const Map& map, Plan& plan) {
  constexpr int kFirstPlayer = 1;
  constexpr int kDeathmatch = 11;
  // Earlier starts for the first player are dolls that set off traps; the last is the player.
  for (const int type : {kDeathmatch, kFirstPlayer}) {
    for (const MapThing& thing : map.things) {
      if (thing.type == type && (thing.entrance == 0 || !plan.start))
        plan.start = {map.where, 0, in_metres(thing.at), thing.angle};
    }
  }
}

}  // namespace

Plan import_map(const Wad& wad, const ReadOptions& options) {
  Map map = read_map(wad, options.map);
  for (const MapThing& thing : map.things) {
    const bool makes_slope = (thing.type >= 9500 && thing.type <= 9511) || (thing.type >= 1500 && thing.type <= 1505);
    if (makes_slope) ++map.left_out["slopes"];
  }
  std::optional<Wad> iwad;
  std::vector<const Wad*> wads{&wad};
  if (!options.iwad.empty()) wads.insert(wads.begin(), &iwad.emplace(options.iwad.string(), read_file(options.iwad)));

  Plan plan{
      .title = map.name, .where = map.where, .atmosphere = kDiminishingLight, .movement = kDoomBody, .lenient = true};
  Art art(wads, plan);
  import_geometry(map, art, plan);
  import_start(map, plan);
  import_portals(map, plan);
  import_specials(map, plan);
  if (options.things) import_things(map, art, plan);
  plan.atmosphere.sky = art.sky(sky_name(map.name));
  std::string left_out;
  for (const auto& [feature, count] : map.left_out)
    left_out += std::format("{} {} ({})", left_out.empty() ? "" : ",", feature, count);
  if (!left_out.empty()) plan.warnings.push_back(map.where + ": left out:" + left_out);
  if (!art.missing().empty()) {
    plan.warnings.push_back(std::format("{}: missing textures, which have placeholders: {}, such as {}{}", map.where,
                                        art.missing().size(), *art.missing().begin(),
                                        iwad ? "" : "; name the game's WAD with --iwad"));
  }
  return plan;
}

}  // namespace liminal::doom
