// A walking cylinder that moves by Quake's rules.
#pragma once

#include <array>

#include "liminal/world.hpp"

namespace liminal {

/// A body's size and gait, in its own metres and seconds. The defaults are a brisk walk.
struct Movement {
  float radius = 0.3F;
  float height = 1.75F;
  float eye_height = 1.6F;
  float crouch_height = 1;
  float step = 0.35F;       ///< the highest ledge that is walked up
  float step_down = 0.35F;  ///< the deepest drop that is walked down without leaving the ground
  float speed = 2.6F;
  float run_speed = 4.6F;
  float crouch_speed = 1.3F;
  float acceleration = 10;  ///< times the wished speed, each second
  float friction = 8;
  float ledge_friction = 1;  ///< multiplies friction just before a drop
  float stop_speed = 1;      ///< below it, friction brakes as hard as at it
  float air_speed = 0.6F;    ///< the most that steering in the air can add in one direction
  float gravity = 14;
  float jump_speed = 4;

  friend constexpr bool operator==(const Movement&, const Movement&) = default;

  /// QuakeWorld's numbers, at 32 units to the metre.
  static constexpr Movement quake() {
    constexpr float kUnit = 1.0F / 32;
    return {.radius = 16 * kUnit,
            .height = 56 * kUnit,
            .eye_height = 46 * kUnit,
            .crouch_height = 32 * kUnit,
            .step = 18 * kUnit,
            .step_down = kUnit,
            .speed = 320 * kUnit,
            .run_speed = 320 * kUnit,
            .crouch_speed = 100 * kUnit,
            .acceleration = 10,
            .friction = 4,
            .ledge_friction = 2,
            .stop_speed = 100 * kUnit,
            .air_speed = 30 * kUnit,
            .gravity = 800 * kUnit,
            .jump_speed = 270 * kUnit};
  }
};

/// A body may shrink or grow through portals by a factor of 16. A portal that would go further is a wall.
constexpr bool is_scale_allowed(float scale) { return scale < 16.02F && scale > 1 / 16.02F; }

struct Body {
  Pose pose;      ///< of the feet. Its frame turns only at portals
  Vec2 velocity;  ///< in that frame
  float rise_speed = 0;
  bool grounded = false;
  bool crouched = false;
  bool jump_held = false;
};

struct Wish {
  Vec2 direction;  ///< in the body's frame; a length of one or more asks for full speed
  bool run = false;
  bool jump = false;
  bool crouch = false;
};

/// What one move did, in the body's frame.
struct Stride {
  Vec2 moved;
  float risen = 0;
  float stepped = 0;  ///< the part of `risen` that was a stair, which a camera should ease over
  std::array<Index, 4> faces{kNone, kNone, kNone, kNone};  ///< that were crossed, if they have a trigger or a side
};

/// Advances a body by `seconds`.
Stride move_body(const Scene& scene, const Movement& movement, Body& body, const Wish& wish, float seconds);

/// The highest floor and lowest ceiling that a body at `feet` touches, measured from the feet.
/// Floors more than `climb` above them are walls, not ground.
Heights clearance(const Scene& scene, const Movement& movement, const Pose& feet, float climb);

inline float height_of(const Body& body, const Movement& movement) {
  return body.crouched ? movement.crouch_height : movement.height;
}

}  // namespace liminal
