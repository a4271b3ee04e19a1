#include "sim/props.hpp"

#include "core/crossing.hpp"
#include "core/random.hpp"
#include "core/sprites.hpp"

namespace liminal {
namespace {

constexpr float kCarriedBelowEye = 0.62F;

// A failing tube: steady for a while, then a stutter. Changes come only every few ticks, so most frames reuse its
// light.
float flickering(float amount, Index seed, std::uint32_t ticks) {
  const auto chance = [&](std::uint32_t period) {
    return as_fraction(scrambled(scrambled(seed + 1) + ticks / period * 2654435761U + period));
  };
  if (chance(50) >= amount) return 1;
  return chance(5) < 0.3F + 0.6F * amount ? 0.06F : 0.8F;
}

// `offset` is to the right of and ahead of the way that `pose` faces. A wall on the way stops it a little short.
Pose held_out(const Scene& scene, const Pose& pose, Vec2 offset) {
  GapGate gate(scene);
  Pose probe = pose;
  const float free = travel(scene, probe, offset * 1.3F, Traveller::kBody, gate);
  Pose held = pose;
  travel(scene, held, offset * free, Traveller::kBody, gate);
  return held;
}

Pose on_floor(const Scene& scene, Pose pose) {
  pose.z = scene.heights_of(pose.cell).floor;
  return pose;
}

}  // namespace

void roam(const Scene& scene, std::uint32_t ticks, float share, bool steady) {
  GapGate gate(scene);
  for (std::size_t i = 0; i < scene.world.props.size(); ++i) {
    const Prop& prop = scene.world.props[i];
    Pose& pose = scene.state.props[i];
    if (prop.round_trip > 0) {
      const float phase =
          (static_cast<float>(ticks % prop.round_trip) + share - 1) / static_cast<float>(prop.round_trip);
      pose = prop.home;
      const float along = prop.swings ? (1 - direction(360 * phase).x) / 2 : 1 - std::abs(1 - 2 * std::abs(phase));
      travel(scene, pose, prop.path * along, Traveller::kBody, gate);
    }
    pose = on_floor(scene, pose);
  }
  for (const Index index : scene.world.varying) {
    Light& light = scene.state.lights[index];
    if (light.kind == Light::Kind::kBounce) {
      light.level = scene.state.lights[index - 1].level;
      light.colour = scene.state.lights[index - 1].colour * light.share;
    } else {
      light.level = light.power * (steady ? 1 : flickering(light.flicker, light.flicker_seed, ticks));
    }
  }
}

void arrange(const Scene& scene, const Player& player, float share, bool steady) {
  if (scene.state.lights.empty() && scene.state.props.empty()) return;
  roam(scene, player.ticks, share, steady);
  const Camera camera = camera_of(scene, player, share);
  if (player.carrying != kNone) {
    Pose& pose = scene.state.props[player.carrying];
    pose = held_out(scene, camera.eye, {0.42F, 0.75F});
    pose.z = std::max(pose.z - kCarriedBelowEye * pose.scale, scene.heights_of(pose.cell).floor);
  }
  follow_props(scene);
  if (scene.state.lights.empty()) return;
  // From the hand and not the eye, or its shadows would hide behind what casts them.
  Light& flashlight = scene.state.lights.back();
  flashlight.level = flashlight.power = player.flashlight_on ? 1 : 0;
  if (!player.flashlight_on) return;
  flashlight.pose = held_out(scene, camera.eye, {0.2F, 0}).facing(direction(92));
  flashlight.pose.z -= std::min(0.25F, player.eye_height / 2) * flashlight.pose.scale;
  flashlight.pitch = camera.pitch;
}

}  // namespace liminal
