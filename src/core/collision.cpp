#include "core/collision.hpp"

#include <algorithm>

#include "core/sprites.hpp"
#include "core/surroundings.hpp"

namespace liminal {
namespace {

// Sweeps stop this far short, so that sliding along a wall does not touch it.
constexpr float kSkin = 1e-3F;

bool fits(const Scene& scene, const Pose& near, const Pose* far, const Portal* portal, float height) {
  if (far == nullptr || !is_scale_allowed(far->scale)) return false;
  const Heights gap = opening(scene, near, *far, portal);
  return gap.floor <= kHeightTolerance && gap.ceiling >= height - kHeightTolerance;
}

class Sweep {
 public:
  Sweep(float radius, Vec2 move) : radius_(radius), move_(move) {}

  void against(Vec2 from, Vec2 to) {
    const Vec2 away = -nearest_on_segment({}, from, to);
    const float distance = length(away);
    const Vec2 along = to - from;
    const float size = length(along);
    // Walls run from left to right as the centre sees them.
    const Vec2 normal = size > 0 ? -left_of(along) / size : Vec2{};
    if (distance < radius_) return against_overlapped(distance > kSkin ? away / distance : normal, radius_ - distance);

    const float closing = -dot(move_, normal);
    if (closing > 0) {
      const float share = (-dot(from, normal) - radius_) / closing;
      const float place = dot(move_ * share - from, along);
      if (share >= 0 && place >= 0 && place <= size * size) return touch(share, normal);
    }
    against_corner(from, radius_);
    against_corner(to, radius_);
  }

  void against_pillar(Vec2 centre, float radius) {
    const float distance = length(centre);
    const float depth = radius + radius_ - distance;
    if (depth <= 0) return against_corner(centre, radius + radius_);
    const Vec2 normal = distance > 0 ? -centre / distance : Vec2{1, 0};
    if (depth > length(contact_.shove)) contact_.shove = normal * (depth + kSkin);
    against_overlapped(normal, 0);
  }

  [[nodiscard]] Contact contact() const { return contact_; }

 private:
  void against_overlapped(Vec2 normal, float depth) {
    constexpr float kGrazing = 1e-4F;
    if (depth > length(contact_.overlap)) contact_.overlap = normal * depth;
    if (dot(move_, normal) < -kGrazing * length(move_)) touch(0, normal);
  }

  void against_corner(Vec2 corner, float radius) {
    const float approach = dot(move_, corner);
    const float aside = cross(move_, corner);
    const float discriminant = radius * radius * dot(move_, move_) - aside * aside;
    if (approach <= 0 || discriminant <= 0) return;
    const float share = (approach - std::sqrt(discriminant)) / dot(move_, move_);
    touch(share, normalized(move_ * share - corner));
  }

  void touch(float share, Vec2 normal) {
    if (share >= first_touch_) return;
    first_touch_ = share;
    contact_.share = std::max(0.0F, share - kSkin / std::max(-dot(move_, normal), 1e-9F));
    contact_.normal = normal;
  }

  float radius_;
  Vec2 move_;
  float first_touch_ = 1;
  Contact contact_;
};

class BodyGatekeeper final : public Gatekeeper {
 public:
  BodyGatekeeper(const Scene& scene, float height, Stride& stride) : scene_(scene), height_(height), stride_(stride) {}

  bool admits(const Threshold& threshold) override {
    if (!fits(scene_, threshold.near, threshold.far, threshold.portal, height_)) return false;
    Index* const free = std::ranges::find(stride_.faces, kNone);
    if (threshold.edge.face == kNone || free == stride_.faces.end()) return true;
    const Face& face = scene_.world.faces[threshold.edge.face];
    if (face.on_cross != kNone || face.side != kNone) *free = threshold.edge.face;
    return true;
  }

 private:
  const Scene& scene_;
  float height_;
  Stride& stride_;
};

}  // namespace

Contact sweep(const Scene& scene, const Pose& feet, Cylinder cylinder, Vec2 move) {
  // The first wall that a swept circle touches can be seen from where it starts, so the beam finds all that matter.
  const float reach = cylinder.radius + length(move) + kSkin;
  Sweep sweep(cylinder.radius, move);
  NearbyWedges memory;
  walk_surroundings(
      scene, feet, reach, Traveller::kBody, memory,
      [&](const Border& border) {
        if (border.distance >= reach) return false;
        if (fits(scene, border.wedge.eye, border.exit.beyond, border.exit.portal, cylinder.height)) return true;
        sweep.against(border.from, border.to);
        return false;
      },
      [&](const Pose& centre) {
        for_each_pillar(scene, centre, [&](Index, Vec2 at, float radius) { sweep.against_pillar(at, radius); });
      });
  return sweep.contact();
}

void advance(const Scene& scene, Pose& feet, Cylinder cylinder, Vec2 move, Stride& stride) {
  BodyGatekeeper gatekeeper(scene, cylinder.height, stride);
  stride.moved = stride.moved + move * travel(scene, feet, move, Traveller::kBody, gatekeeper);
}

Heights clearance(const Scene& scene, const Movement& movement, const Pose& feet, float climb) {
  // A little less than the radius, so that a ledge which the body stands against is not taken for its floor.
  const float reach = movement.radius - kSkin / 2;
  Heights room = local_heights(scene, feet);
  NearbyWedges memory;
  walk_surroundings(scene, feet, reach, Traveller::kBody, memory, [&](const Border& border) {
    const Pose* beyond = border.exit.beyond;
    if (border.distance >= reach || beyond == nullptr || !is_scale_allowed(beyond->scale)) return false;
    const Heights gap = opening(scene, border.wedge.eye, *beyond, border.exit.portal);
    if (gap.floor > climb + kHeightTolerance) return false;
    room = overlap(room, gap);
    return true;
  });
  return room;
}

}  // namespace liminal
