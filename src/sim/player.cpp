#include "liminal/player.hpp"

#include <algorithm>
#include <utility>

#include "core/crossing.hpp"
#include "sim/hand.hpp"
#include "sim/motions.hpp"
#include "sim/rules.hpp"

namespace liminal {
namespace {

constexpr float kEyeEasing = 0.2F;  // of the way to its proper height, each tick
constexpr float kEyeMargin = 0.04F;

// The body has already been this way.
class OpenGate final : public Gatekeeper {
 public:
  bool admits(const Threshold& /*threshold*/) override { return true; }
};

Pose eye_of(const Player& player) {
  Pose eye = player.body.pose;
  eye.z += player.eye_height * eye.scale;
  return eye;
}

void fire(const Scene& scene, const Movement& movement, Player& player, Index trigger) {
  if (trigger == kNone) return;
  const Trigger& fired = scene.world.triggers[trigger];
  start_motions(scene, fired);
  if (fired.teleport.cell != kNone) teleport(scene, movement, player, fired.teleport);
}

// Returns what was used.
Subject use(const Scene& scene, const Movement& movement, Player& player) {
  const Touch found = touch(scene, player);
  fire(scene, movement, player, found.trigger);
  const bool is_portable =
      found.subject.kind == Subject::Kind::kProp && scene.world.props[found.subject.index].portable;
  if (is_portable && player.carrying == kNone) {
    player.carrying = found.subject.index;
  } else if (!found.is_something()) {
    player.carrying = kNone;
  }
  return found.subject;
}

void ease_eye(const Scene& scene, const Movement& movement, Player& player, float stepped) {
  const float proper = movement.eye_height * height_of(player.body, movement) / movement.height;
  const float lagging = player.eye_height - stepped;
  const float eased = std::abs(proper - lagging) < 1e-4F ? proper : lagging + (proper - lagging) * kEyeEasing;
  const float ceiling = clearance(scene, movement, player.body.pose, 0).ceiling;
  player.eye_height = std::max(std::min(eased, ceiling - kEyeMargin), kEyeMargin);
}

}  // namespace

Player spawn_player(const Scene& scene, const Movement& movement, const Pose& feet) {
  Player player{.body = {.pose = feet, .grounded = true}, .yaw = 90};
  player.body.pose.z = scene.heights_of(feet.cell).floor;
  const float ceiling = local_heights(scene, player.body.pose).ceiling;
  player.body.crouched = ceiling < movement.eye_height;
  player.eye_height = std::max(std::min(movement.eye_height, ceiling - kEyeMargin), kEyeMargin);
  player.last_eye = eye_of(player);
  return player;
}

void tick(const Scene& scene, const Movement& movement, Player& player, const Command& command, Audience* audience) {
  ++player.ticks;
  player.flashlight_on = player.flashlight_on != command.switch_flashlight;
  arrange(scene, player);
  player.yaw = std::fmod(player.yaw + static_cast<float>(command.turn_left) * Command::kDegreesPerUnit, 360.0F);
  player.pitch = std::clamp(player.pitch + static_cast<float>(command.look_up) * Command::kDegreesPerUnit,
                            -Camera::kSteepestPitch, Camera::kSteepestPitch);
  const Vec2 facing = direction(player.yaw);
  const Vec2 steering =
      facing * static_cast<float>(command.forward) - left_of(facing) * static_cast<float>(command.right);

  player.last_eye = eye_of(player);
  const float last_eye_height = player.eye_height;
  const float carried = advance_motions(scene, movement, player.body, kTickSeconds);
  const Wish wish{steering / Command::kFullSpeed, command.run, command.jump, command.crouch};
  const Stride stride = move_body(scene, movement, player.body, wish, kTickSeconds);
  ease_eye(scene, movement, player, stride.stepped);
  player.eye_moved = stride.moved;
  player.eye_risen = carried + stride.risen + player.eye_height - last_eye_height;

  for (const Index face : stride.faces) {
    if (face != kNone) fire(scene, movement, player, scene.world.faces[face].on_cross);
  }
  const bool uses = !std::exchange(player.use_held, command.use) && command.use;
  run_rules(scene, movement, player, {stride.faces, uses ? use(scene, movement, player) : Subject{}}, audience);
}

bool has_reached(const Scene& scene, const Player& player, const Pose& place) {
  constexpr float kNear = 0.8F;
  Pose feet = player.body.pose;
  if (length(feet.local_point(place.position)) > kNear) return false;
  const Pose goal = nudged_inside(scene.world, place);
  GapGate gate(scene);
  return travel(scene, feet, feet.local_point(goal.position), Traveller::kBody, gate) == 1 && feet.cell == goal.cell;
}

Camera camera_of(const Scene& scene, const Player& player, float share) {
  Pose eye = eye_of(player);
  if (share < 1) {
    eye = player.last_eye;
    OpenGate gate;
    travel(scene, eye, player.eye_moved * share, Traveller::kBody, gate);
    eye.z += player.eye_risen * share * eye.scale;
  }
  return {.eye = eye.facing(direction(player.yaw)), .pitch = player.pitch};
}

}  // namespace liminal
