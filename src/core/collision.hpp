// A cylinder against the walls around it, wherever they lie beyond portals.
#pragma once

#include "liminal/body.hpp"

namespace liminal {

/// Heights that differ by less than this count as equal, so a gap exactly the body's height lets it through.
inline constexpr float kHeightTolerance = 1e-3F;

struct Cylinder {
  float radius = 0;
  float height = 0;
};

struct Contact {
  float share = 1;  ///< of the move that is free
  Vec2 normal;      ///< of what stops it, in the body's frame
  Vec2 overlap;     ///< the way out of the wall that the cylinder starts deepest in, if any
  Vec2 shove;       ///< the same for a pillar, which may have moved into it
};

/// Sweeps a cylinder with its base at `feet` along `move`, a vector of that frame.
/// A wall that it already overlaps stops only a move that would go deeper.
Contact sweep(const Scene& scene, const Pose& feet, Cylinder cylinder, Vec2 move);

/// Moves the centre through cells and portals, noting the triggers it crosses. It never crosses an edge that the
/// cylinder does not fit, whatever a sweep has said.
void advance(const Scene& scene, Pose& feet, Cylinder cylinder, Vec2 move, Stride& stride);

}  // namespace liminal
