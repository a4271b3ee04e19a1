// What each fuzz target does with its bytes. The tests replay fuzz/inputs/ through the same code.
#pragma once

#include "formats/pictures.hpp"
#include "liminal/check.hpp"
#include "liminal/route.hpp"
#include "support/wad_builder.hpp"

namespace liminal::test {

/// Rooms, walls, pillars and portals on a lattice so coarse that they often touch, cross and coincide.
inline Plan plan_from_bytes(std::string_view bytes) {
  const auto next = [&] {
    const unsigned byte = bytes.empty() ? 0 : static_cast<unsigned char>(bytes.front());
    bytes.remove_prefix(bytes.empty() ? 0 : 1);
    return byte;
  };
  const auto coordinate = [&] {
    const unsigned byte = next();
    return (byte & 15U) + (byte >> 4U) * (byte < 128 ? 0 : 3e-4);
  };
  const auto point = [&] { return Point{coordinate(), coordinate()}; };
  Plan plan{.where = "fuzz", .materials = {{.image = Image(1, 1)}}, .lenient = next() % 2 == 0};
  while (!bytes.empty()) {
    const unsigned kind = next();
    if (kind % 4 == 0) {
      Plan::Room& room = plan.rooms.emplace_back(
          Plan::Room{.heights = {static_cast<float>(kind >> 6U) / 2, 3}, .layer = static_cast<int>(next() % 4)});
      for (unsigned corner = 0; corner < 3 + kind / 4 % 4; ++corner) room.outline.push_back(point());
    } else if (kind % 4 == 1) {
      plan.lines.push_back({.from = point(), .to = point()});
    } else if (kind % 4 == 2) {
      plan.pillars.push_back({.place = {.at = point()}, .radius = static_cast<float>(kind) / 100});
    } else {
      plan.sides.push_back({.from = point(), .to = point()});
      const auto last = static_cast<Index>(plan.sides.size() - 1);
      plan.portals.push_back({.from = last, .to = next() % (last + 1), .mirrored = kind > 127});
    }
  }
  return plan;
}

/// Returns whether the input was a whole level or picture. Anything but that or an `InputError` is a fault.
inline bool fuzz(const std::string& target, std::string bytes) try {
  if (target == "xpm") return parse_xpm(bytes, "fuzz").area() > 0;
  if (target == "udmf") bytes = wad_of({{"MAP01", ""}, {"TEXTMAP", bytes}});
  const Plan plan = target == "compiler" ? plan_from_bytes(bytes) : parse_plan(bytes, "/nowhere/fuzz." + target);
  const Level level = compile(plan, {.surfaces = false});
  if (level.world.cells.size() > 2000) return true;
  Stage stage(level.world);
  const auto last = static_cast<Index>(level.world.cells.size() - 1);
  find_route(stage.scene(), level.movement, level.start, {last, level.world.edges_of(last).front().start});
  return check(level).rooms > 0;
} catch (const InputError&) {
  return false;
}

}  // namespace liminal::test
