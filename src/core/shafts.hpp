// Where a light's rays go: through openings, portals and mirrors, past corners, steps and pillars.
//
// A light is a disc, so its beam is fat and cannot be cut into the columns of `BeamWalk`. Instead each way through the
// cells becomes a shaft, with the obstacles on that way. Seen from a point, each obstacle hides an interval of the
// light's diameter, and the shafts of a cell share the diameter out between them. Soft shadows are then exact, with no
// samples.
#pragma once

#include "core/bounded_vector.hpp"
#include "liminal/world.hpp"

namespace liminal {

/// Something that may hide part of a light, in the light's frame.
struct Obstacle {
  enum class Kind : std::uint8_t {
    kLeftCorner,  ///< rays must pass with it on their left
    kRightCorner,
    kSill,  ///< rays must pass above it
    kLintel,
    kPillar,
  };

  Kind kind = Kind::kLeftCorner;
  bool beside_light = false;  ///< a corner of an opening that the light itself overlaps
  Vec2 at;                    ///< for a sill or lintel, the normal of its line, away from the light
  float size = 0;             ///< a pillar's radius, or the distance to a sill's or lintel's line
  float height = 0;
  /// For a corner, normals of the two lines from it that touch the light, towards the clear side. For a pillar, the
  /// cosine and sine of the angles at which its penumbra and its umbra widen.
  Vec2 first;
  Vec2 second;
  Vec2 away;  ///< for a pillar, the direction from the light
  std::uint32_t signature = 0;
};

/// A light's rays that reach a cell by one way.
struct Shaft {
  Pose source;  ///< the light, in that cell's coordinates
  Index light = 0;
  float radius = 0;  ///< the light's, or less where a corner is so near that it would be inside the disc
  Slice obstacles;
  Vec2 entry_from;  ///< the opening that it came in by, in the light's frame
  Vec2 entry_to;
  const Shaft* before = nullptr;  ///< on its way; only good while the light is being traced

  // Worked out once, since they are needed for every tile.
  Vec2 right;  ///< the light's frame, over its scale
  Vec2 ahead;
  float per_scale = 1;
  Vec2 axis;  ///< the cosine and sine of a spot's pitch, and of its cone
  Vec2 cone;
  std::uint32_t signature = 0;  ///< of the light and its place

  [[nodiscard]] Vec2 local(Vec2 vector) const { return {dot(vector, right), dot(vector, ahead)}; }
};

/// Finds a light's shafts, nearest first, until its reach or the memory ends.
void trace_light(const Scene& scene, Index light, BoundedVector<Shaft>& shafts, BoundedVector<Obstacle>& obstacles);

}  // namespace liminal
