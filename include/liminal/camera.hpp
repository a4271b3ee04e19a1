#pragma once

#include "liminal/geometry.hpp"

namespace liminal {

struct Camera {
  static constexpr float kSteepestPitch = 45;

  Pose eye;
  float pitch = 0;    ///< degrees up. The horizon slides, so that walls stay upright
  float fov = 90;     ///< horizontal, in degrees
  float seconds = 0;  ///< the time, which ripples water
};

}  // namespace liminal
