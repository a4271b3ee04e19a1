#include "board/lamp.hpp"

#include "core/verdict.hpp"

namespace liminal::board {

void Lamp::choose(const Scene& scene, const Player& player, const Pose& eye) {
  const std::span<const Light> lights = scene.state.lights;
  Index chosen = kNone;
  for (Index i = 0; i + 1 < lights.size(); ++i) {
    const Light& light = lights[i];
    if (light.baked || light.level == 0 || light.pose.cell == kNone) continue;
    if (light.prop != kNone && light.prop == player.carrying) carried_ = i;
    if (chosen == kNone || i == carried_) chosen = i;
  }
  shafts_.clear();
  obstacles_.clear();
  is_held_ = false;
  const bool is_flashlight = player.flashlight_on && !lights.empty();
  if (!is_flashlight && chosen == kNone) return;
  light_ = is_flashlight ? &lights.back() : &lights[chosen];
  colour_ = light_->colour * light_->level;
  per_brightness_ = 1 / std::max({colour_.r, colour_.g, colour_.b, 1e-9F});
  axis_ = direction(light_->pitch);
  edge_ = direction(light_->cone).x;
  if (!is_flashlight) trace_light(scene, chosen, shafts_, obstacles_);
  if (!is_flashlight && (player.carrying == kNone || light_->prop != player.carrying)) return;

  // From so near the eye it reaches just what is seen, through any portal, and its shadows are hidden.
  if (!aim(eye)) ways_[0] = {};
  ways_[0].obstacles = {};
  way_count_ = 1;
  is_held_ = true;
}

bool Lamp::aim(const Pose& eye) {
  if (is_held_) return true;
  way_count_ = 0;
  for (const Shaft& shaft : shafts_.items()) {
    const Pose& source = shaft.source;
    if (source.cell != eye.cell || way_count_ == ways_.size()) continue;
    const float per_scale = eye.scale / source.scale;
    const auto axis = [&](Vec2 unit) { return Vec2{dot(unit, eye.right()), dot(unit, eye.ahead)} * per_scale; };
    ways_[way_count_++] = {eye.local_point(source.position),
                           eye.local_height(source.z),
                           axis(source.right()),
                           axis(source.ahead),
                           per_scale,
                           shaft.obstacles.of(obstacles_.items())};
  }
  return way_count_ > 0;
}

float Lamp::amount_by(const Way& way, const Spot& spot, float least) const {
  const Vec2 offset = spot.at - way.at;
  const float rise = spot.height - way.height;
  const float squared = (dot(offset, offset) + rise * rise) * way.per_scale * way.per_scale + 1e-6F;
  if (squared * least >= 1 || squared >= light_->reach * light_->reach) return 0;
  const Vec2 point{dot(offset, way.right), dot(offset, way.ahead)};
  const float inverse = 1 / std::sqrt(squared);
  float share = 1;
  if (light_->kind == Light::Kind::kPanel) share = -rise * way.per_scale * inverse;
  if (light_->kind == Light::Kind::kSpot) {
    share = (dot({point.y, rise * way.per_scale}, axis_) * inverse - edge_) / (1 - edge_);
    share *= std::abs(share);
  }
  if (share <= 0) return 0;
  const float away = (dot(offset, spot.normal) + rise * spot.normal_z) * way.per_scale * inverse;
  share *= std::max(spot.wrap - away * (1 - spot.wrap), 0.0F);
  share = share * light_->falloff(squared) - least;
  if (share <= 0) return 0;
  // Sills and lintels cast no shadow here, and a penumbra is half lit.
  for (const Obstacle& obstacle : way.obstacles) {
    if (obstacle.kind == Obstacle::Kind::kSill || obstacle.kind == Obstacle::Kind::kLintel) continue;
    const Verdict verdict = judge(obstacle, {point}, {}, 0);
    if (verdict == Verdict::kDark) return 0;
    if (verdict == Verdict::kPartly) share /= 2;
  }
  return share;
}

float Lamp::amount_at(const Spot& spot, float faint) const {
  float sum = 0;
  for (const Way& way : std::span(ways_).first(way_count_)) sum += amount_by(way, spot, faint * per_brightness_);
  return sum;
}

}  // namespace liminal::board
