#include "level/compiler/stages.hpp"

namespace liminal::compiler {
namespace {

// Sides this close in length were meant to be equal; otherwise a body would shrink a little on every lap.
constexpr float kSameLength = 2.0F * kWeldDistance / kLatticePerMetre;

struct Placement {
  Vec2 centre;
  Vec2 span;
  float floor = 0;
};

Placement placement_of(const WorldArrays& arrays, Index side) {
  const auto landings = arrays.sides[side].landings.of(std::span(arrays.landings));
  const Vec2 span = landings.back().end - landings.front().start;
  float floor = kInfinity;
  for (const Landing& landing : landings)
    floor = std::min(floor, arrays.rooms[arrays.cells[landing.cell].room].heights.floor);
  return {landings.front().start + span / 2, span, floor};
}

}  // namespace

void add_portals(const Plan& plan, WorldArrays& arrays) {
  for (const Plan::Portal& portal : plan.portals) {
    const Placement near = placement_of(arrays, portal.from);
    const Placement far = placement_of(arrays, portal.to);
    // Both sides have their room on the left, so one is laid on the other backwards, unless a reflection does that.
    const Vec2 from = normalized({near.span.x, portal.mirrored ? -near.span.y : near.span.y});
    const Vec2 to = normalized(portal.mirrored ? far.span : -far.span);
    const bool same_length =
        std::abs(length(far.span) - length(near.span)) < std::min(kSameLength, length(near.span) / 100);
    const float scale = same_length ? 1 : length(far.span) / length(near.span);
    arrays.portals.push_back({.far_from_near = {.from = near.centre,
                                                .to = far.centre,
                                                .from_z = near.floor,
                                                .to_z = far.floor - portal.step * scale,
                                                .turn = {dot(from, to), cross(from, to)},
                                                .scale = scale,
                                                .mirrored = portal.mirrored},
                              .to = portal.to,
                              .aperture = {near.floor + portal.aperture.floor, near.floor + portal.aperture.ceiling},
                              .passes_sight = portal.passes_sight,
                              .passes_bodies = portal.passes_bodies,
                              .passes_light = portal.passes_light,
                              .passes_sound = portal.passes_sound});
  }
}

}  // namespace liminal::compiler
