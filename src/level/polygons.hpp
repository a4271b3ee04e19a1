// Geometry on a plan, in doubles.
#pragma once

#include <span>

#include "liminal/plan.hpp"

namespace liminal {

/// Positive when `b` points to the left of `a`.
inline double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }

/// Positive for a loop that goes anticlockwise.
inline double signed_area(std::span<const Point> loop) {
  double twice = 0;
  for (std::size_t i = 2; i < loop.size(); ++i) twice += cross(loop[i - 1] - loop[0], loop[i] - loop[0]);
  return twice / 2;
}

/// A point is inside a shape if an odd number of its edges do this.
inline bool passes_east_of(Point point, Point from, Point to) {
  return (from.y > point.y) != (to.y > point.y) &&
         from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x) > point.x;
}

}  // namespace liminal
