// Seeded plans for property tests.
#pragma once

#include "liminal/plan.hpp"

namespace liminal::test {

/// A plan with one plain material, which is much quicker to make than the built-in ones.
Plan blank_plan();
Plan::Room box_room(Point low, Point high, Heights heights = {0, 3}, Index zone = 0);
/// White, with no bounce, so that only direct light is seen.
Plan::Light bare_light(Point at, float elevation, float radius = 0, Index zone = 0);
Material flat_material(Pixel colour);

/// Overlapping zones of concave rooms with holes, platforms, sky and free walls, joined by portals of every kind.
Plan random_plan(std::uint32_t seed);

/// A furnished room, and the same room cut along x = 0 with its east half moved, turned, scaled, raised and perhaps
/// reflected, and joined on again by a portal. The west half of `cut` is zone 0, where it always was.
struct CutRoom {
  explicit CutRoom(std::uint32_t seed);

  /// Where a point of the east half has gone, and where it came from.
  [[nodiscard]] Point moved(Point point) const;
  [[nodiscard]] Point restored(Point point) const;

  Point shift;
  double angle = 0;  ///< degrees
  double scale = 1;
  float lift = 0;
  bool mirrored = false;
  Plan whole;
  Plan cut;
};

}  // namespace liminal::test
