#pragma once

#include "liminal/world.hpp"

namespace liminal {

struct RayHit {
  enum class Surface : std::uint8_t { kNothing, kWall, kFloor, kCeiling, kPillar };

  Surface surface = Surface::kNothing;
  float distance = 0;  ///< over the ground, in the metres of where it started
  Pose pose;           ///< where it ended, facing on, as the portals on the way have left it
};

/// Follows a line from a pose along its `ahead` for at most `reach`, climbing by `slope` for each metre, through
/// portals and off mirrors. Things do not stop it, and see-through walls stop only a ray for bodies. The sky counts as
/// a ceiling.
RayHit cast_ray(const Scene& scene, const Pose& from, float reach, float slope = 0,
                Traveller traveller = Traveller::kSight);

}  // namespace liminal
