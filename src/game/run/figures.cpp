#include "game/run/figures.hpp"

#include <algorithm>
#include <utility>

#include "core/crossing.hpp"
#include "core/sprites.hpp"
#include "liminal/route.hpp"

namespace liminal {
namespace {

// Nobody sees it move, so it need not move smoothly.
constexpr std::uint32_t kTicksPerStep = 30;

Pose along(const Scene& scene, const Route& route, float distance) {
  const Waypoint& last = *std::prev(std::ranges::upper_bound(route.waypoints, distance, {}, &Waypoint::distance));
  Pose pose = last.pose;
  GapGate gate(scene);
  travel(scene, pose, {0, distance - last.distance}, Traveller::kBody, gate);
  pose.z = scene.heights_of(pose.cell).floor;
  return pose;
}

bool step(const Scene& scene, Movement body, const Player& player, Index index) {
  const Subject figure{Subject::Kind::kProp, index};
  if (is_seen(scene, player, figure)) return false;
  const Prop& prop = scene.world.props[index];
  Pose& pose = scene.state.props[index];
  // A little slimmer, so that it fits wherever the player stands; and it neither ducks nor jumps.
  body.radius *= 0.9F;
  body.crouch_height = body.height;
  body.jump_speed = 0;
  const std::optional<Route> route = find_route(scene, body, pose, player.body.pose, Doors::kAsTheyStand);
  if (!route) return false;
  const float stride =
      std::min(prop.speed * kTicksPerStep * kTickSeconds, static_cast<float>(route->length) - prop.keeps_off);
  if (stride < 0.01F) return false;
  const Pose before = std::exchange(pose, along(scene, *route, stride));
  follow_props(scene);
  if (!is_seen(scene, player, figure)) return true;
  pose = before;
  follow_props(scene);
  return false;
}

}  // namespace

void move_figures(const Scene& scene, const Movement& movement, const Player& player, Audience& audience) {
  // They take turns, so that a crowd does not search all in one tick.
  for (Index prop = player.ticks % kTicksPerStep; prop < scene.state.props.size(); prop += kTicksPerStep) {
    const PropMode mode = scene.state.prop_modes[prop];
    if (!mode.shown || !mode.following || !step(scene, movement, player, prop)) continue;
    audience.present({.kind = Effect::Kind::kPlay,
                      .subject = {Subject::Kind::kProp, prop},
                      .tone = {.sound = scene.footstep_at(scene.state.props[prop]),
                               .volume = 1.2F,
                               .pitch = 0.8F,
                               .caption = kFootsteps}});
  }
}

}  // namespace liminal
