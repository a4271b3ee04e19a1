// The changes that the lab can make to a plan.
#pragma once

#include "liminal/plan.hpp"

namespace liminal::lab {

/// Something that can be taken hold of.
struct Handle {
  enum class Kind : std::uint8_t { kLight, kCircle, kLine, kLineStart, kLineEnd };

  Kind kind = Kind::kLight;
  Index index = 0;  ///< among the plan's lights, pillars or lines
};

struct Disc {
  Point at;
  float radius = 0;
};

/// A dark hall that takes in the rectangle from the origin to `size`, and all the discs.
Plan empty_field(Point size, std::span<const Disc> discs);

void add_light(Plan& plan, Index zone, Disc disc);
void add_circle(Plan& plan, Index zone, Disc disc);
/// Each of these lines reaches `half` either way from `at`.
void add_wall(Plan& plan, Index zone, Point at, double half);
void add_mirror(Plan& plan, Index zone, Point at, double half);
void add_portals(Plan& plan, Index zone, Point at, double half);

/// The point of the handle that `move_to` places.
Point anchor_of(const Plan& plan, Handle handle);
void move_to(Plan& plan, Handle handle, Point to);
void resize(Plan& plan, Handle handle, float notches);
/// Moves on to the next colour.
void recolour(Plan& plan, Handle handle);
/// Sets a light or circle going north and back by `rise`, or stops it.
void toggle_bounce(Plan& plan, Handle handle, double rise);
/// Removing one wall of a portal removes the other too.
void remove(Plan& plan, Handle handle);

}  // namespace liminal::lab
