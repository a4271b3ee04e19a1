#include "sim/senses.hpp"

#include "core/sprites.hpp"
#include "core/surroundings.hpp"
#include "liminal/ray.hpp"
#include "sim/contains.hpp"

namespace liminal {
namespace {

using Kind = Subject::Kind;
using SightWedges = Wedges<144>;

constexpr int kSightRays = 1 << 14;
constexpr int kSightBudget = 1500;
constexpr float kTurnMargin = 16;    // degrees; the view turns before the tick does
constexpr float kGazeSlope = 0.25F;  // about 14 degrees either way

// Calls `visit(local, rise)` for each straight way from a pose to the middle of a prop, perhaps more than once.
void for_each_image(const Scene& scene, const Pose& from, Index prop, float reach, Traveller traveller, auto visit) {
  if (!scene.state.prop_modes[prop].shown) return;
  const Pose& target = scene.state.props[prop];
  const Thing& shape = scene.world.things[scene.world.props[prop].thing];
  const float middle = target.z + (shape.elevation + shape.size.y / 2) * target.scale;
  SightWedges memory;
  const auto is_way_on = [&](const Border& border) { return border.is_open(scene); };
  walk_surroundings(scene, from, reach, traveller, memory, is_way_on, [&](const Pose& there) {
    const Vec2 local = there.local_point(target.position);
    if (there.cell != target.cell || length(local) > reach) return;
    const float rise = there.local_height(middle);
    const float distance = std::max(length(local), 1e-4F);
    const RayHit hit = cast_ray(scene, from.facing(local != Vec2{} ? normalized(local) : Vec2{0, 1}), distance,
                                rise / distance, traveller);
    // A pillar is in the way of its own middle.
    const float short_by = shape.shape == Shape::kPillar ? shape.reach() * target.scale / there.scale : 0;
    if (length(hit.pose.local_point(target.position)) < short_by + 0.01F && hit.distance > distance - short_by - 0.01F)
      visit(local, rise);
  });
}

// The beam walk's visitor that looks for any of some subjects. It leaves heights out, and so errs towards seeing.
struct Watcher {
  const Scene& scene;
  Lens lens;
  std::span<const Subject> subjects;
  float reach;
  bool found = false;

  void notice(Kind kind, Index index) { found = found || contains(subjects, Subject{kind, index}); }

  void enter(const Wedge& wedge) {
    notice(Kind::kRoom, scene.world.cells[wedge.eye.cell].room);
    for (const Sprite& sprite : prop_sprites_in(scene, wedge.eye.cell)) {
      const Thing& thing = scene.world.things[sprite.thing];
      const Vec2 centre = wedge.eye.local_point(sprite.pose.position);
      const float radius = thing.reach() * sprite.pose.scale / wedge.eye.scale;
      const auto past = [&](int column) {
        return cross(centre, normalized({lens.slope(static_cast<float>(column)), 1}));
      };
      if (centre.y > -radius && past(wedge.columns.left) >= -radius && past(wedge.columns.right) <= radius)
        notice(Kind::kProp, thing.prop);
    }
  }

  void leave(const Wedge& wedge, const Exit& exit, auto pass) {
    const auto [left, right] = exit.part_seen(lens);
    if (found || std::min(left.y, right.y) > reach) return;
    if (exit.edge.face != kNone) notice(Kind::kSide, scene.world.faces[exit.edge.face].side);
    for_each_sheet(scene, exit.edge.face, [&](const Face& face) { notice(Kind::kPicture, face.sheet.texture); });
    if (exit.beyond == nullptr) return;
    const Heights gap = opening(scene, wedge.eye, *exit.beyond, exit.portal);
    gap.ceiling > gap.floor ? pass(exit.columns) : notice(Kind::kRoom, scene.world.cells[exit.beyond->cell].room);
  }
};

bool watch(const Scene& scene, const Pose& eye, std::span<const Subject> subjects, float slope, float reach) {
  const Lens lens{.focal = kSightRays / 2.0F / slope, .centre = kSightRays / 2.0F};
  Watcher watcher{scene, lens, subjects, std::min(reach, scene.world.atmosphere.fog_distance)};
  SightWedges memory;
  BeamWalk(scene, Traveller::kSight, lens, memory)
      .run(nudged_inside(scene.world, eye), {0, kSightRays}, kSightBudget, watcher);
  return watcher.found;
}

}  // namespace

float distance_to_prop(const Scene& scene, const Pose& eye, Index prop, float reach) {
  float nearest = kInfinity;
  for_each_image(scene, eye, prop, reach, Traveller::kSight,
                 [&](Vec2 local, float /*rise*/) { nearest = std::min(nearest, length(local)); });
  return nearest;
}

bool is_looked_at(const Scene& scene, const Camera& camera, Subject subject, float reach) {
  if (subject.kind != Kind::kProp) return watch(scene, camera.eye, {&subject, 1}, kGazeSlope / 4, reach);
  const float width = scene.world.things[scene.world.props[subject.index].thing].reach();
  bool is_aimed = false;
  for_each_image(scene, camera.eye, subject.index, reach, Traveller::kSight, [&](Vec2 local, float /*rise*/) {
    is_aimed |= local.y > 0 && std::abs(local.x) < width + kGazeSlope * local.y;
  });
  return is_aimed;
}

bool is_any_seen(const Scene& scene, const Pose& eye, std::span<const Subject> subjects) {
  const Vec2 edge = direction(kWidestView / 2 + kTurnMargin);
  return watch(scene, eye, subjects, edge.y / edge.x, kInfinity);
}

bool is_seen(const Scene& scene, const Player& player, Subject subject) {
  return is_any_seen(scene, camera_of(scene, player).eye, {&subject, 1});
}

float light_on(const Scene& scene, const Light& light, Index prop) {
  if (light.kind == Light::Kind::kBounce || light.pose.cell == kNone || light.power == 0) return 0;
  float most = 0;
  for_each_image(scene, light.pose, prop, light.reach, Traveller::kLight, [&](Vec2 local, float rise) {
    const float squared = dot(local, local) + rise * rise + 1e-9F;
    const Vec2 upright = Vec2{local.y, rise} / std::sqrt(squared);
    float share = light.kind == Light::Kind::kPanel ? -upright.y : 1;
    if (light.kind == Light::Kind::kSpot && dot(upright, direction(light.pitch)) < direction(light.cone).x) share = 0;
    most = std::max(most, share * light.falloff(squared));
  });
  return most * light.power * (light.colour.r + light.colour.g + light.colour.b) / 3;
}

}  // namespace liminal
