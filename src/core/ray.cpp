#include "liminal/ray.hpp"

#include "core/crossing.hpp"
#include "core/sprites.hpp"

namespace liminal {
namespace {

using Surface = RayHit::Surface;

class RayGate final : public Gatekeeper {
 public:
  RayGate(const Scene& scene, float reach, float slope)
      : hit{.distance = reach}, scene_(scene), reach_(reach), slope_(slope) {}

  bool admits(const Threshold& threshold) override {
    const float distance = threshold.share * reach_;
    look_in(threshold.near, distance);
    if (hit.surface != Surface::kNothing) return false;
    const Heights gap =
        threshold.far != nullptr ? opening(scene_, threshold.near, *threshold.far, threshold.portal) : Heights{};
    const bool is_open = slope_ * distance > gap.floor && slope_ * distance < gap.ceiling;
    if (!is_open) hit = {Surface::kWall, distance, threshold.near};
    return is_open;
  }

  /// `start` is where the ray began, in the coordinates of a cell that it leaves at `end`.
  void look_in(const Pose& start, float end) {
    const auto consider = [&](Surface surface, float distance) {
      if (distance <= end && distance < hit.distance) hit = {surface, std::max(distance, 0.0F), start};
    };
    const Heights room = local_heights(scene_, start);
    if (slope_ != 0)
      consider(slope_ < 0 ? Surface::kFloor : Surface::kCeiling, (slope_ < 0 ? room.floor : room.ceiling) / slope_);
    for_each_pillar(scene_, start, [&](Index, Vec2 centre, float radius) {
      const float half_chord = std::sqrt(std::max(radius * radius - centre.x * centre.x, 0.0F));
      if (half_chord > 0 && centre.y + half_chord > 0) consider(Surface::kPillar, centre.y - half_chord);
    });
  }

  RayHit hit;

 private:
  const Scene& scene_;
  float reach_;
  float slope_;
};

}  // namespace

RayHit cast_ray(const Scene& scene, const Pose& from, float reach, float slope, Traveller traveller) {
  constexpr float kFarthest = 1e5F;
  reach = std::min(reach, kFarthest);
  RayGate gate(scene, reach, slope);
  Pose pose = from;
  const float made = reach * travel(scene, pose, {0, reach}, traveller, gate);
  RayHit& hit = gate.hit;
  if (hit.surface == Surface::kNothing) {
    pose.position = pose.cell_point({0, -made});
    hit = {.distance = made, .pose = pose};
    gate.look_in(pose, made);
  }
  hit.pose.position = hit.pose.cell_point({0, hit.distance});
  hit.pose.z += slope * hit.distance * hit.pose.scale;
  return hit;
}

}  // namespace liminal
