#include "sim/hand.hpp"

#include "core/sprites.hpp"
#include "core/surroundings.hpp"
#include "sim/rules.hpp"
#include "sim/senses.hpp"

namespace liminal {
namespace {

constexpr float kArmsLength = 2;
// What lies on the floor leaves the bottom of the screen at nearly three metres, so the hand reaches that far ahead.
constexpr float kRangeAhead = 3.2F;
constexpr float kRangeAside = 1.4F;
constexpr float kAheadSlope = 0.35F;

// Reaches through any gap, and stops at the first face that can be used.
class Hand final : public Gatekeeper {
 public:
  explicit Hand(const Scene& scene) : scene_(scene) {}

  bool admits(const Threshold& threshold) override {
    if (threshold.edge.face == kNone) return true;
    found.trigger = scene_.world.faces[threshold.edge.face].on_use;
    for_each_sheet(scene_, threshold.edge.face,
                   [&](const Face& face) { offer({Subject::Kind::kPicture, face.sheet.texture}); });
    if (threshold.far == nullptr) return false;
    const Heights gap = opening(scene_, threshold.near, *threshold.far, threshold.portal);
    const bool is_open = gap.ceiling > gap.floor;
    if (!is_open) offer({Subject::Kind::kRoom, scene_.world.cells[threshold.far->cell].room});
    // A door that is locked, or that a rule has opened, has nothing to do.
    if (found.trigger != kNone && !does_anything(scene_.world.triggers[found.trigger])) found.trigger = kNone;
    return is_open && !found.is_something();
  }

  Touch found;

 private:
  static bool does_anything(const Trigger& trigger) {
    return trigger.motions.count > 0 || trigger.teleport.cell != kNone;
  }

  void offer(Subject subject) {
    if (found.subject.index == kNone && is_awaited(scene_, subject)) found.subject = subject;
  }

  const Scene& scene_;
};

Index nearest_prop(const Scene& scene, const Pose& eye, Index carried) {
  Index found = kNone;
  float nearest = kRangeAhead;
  NearbyWedges memory;
  const auto is_open = [&](const Border& border) { return border.is_open(scene); };
  walk_surroundings(scene, eye, kRangeAhead, Traveller::kBody, memory, is_open, [&](const Pose& there) {
    for (const Sprite& sprite : prop_sprites_in(scene, there.cell)) {
      const Index prop = scene.world.things[sprite.thing].prop;
      const Vec2 at = there.local_point(sprite.pose.position);
      const bool is_at_hand = std::abs(at.x) < kAheadSlope * at.y || (at.y > -0.3F && length(at) < kRangeAside);
      if (prop == carried || !is_at_hand || length(at) >= nearest) continue;
      if (!(scene.world.props[prop].portable && carried == kNone) && !is_awaited(scene, {Subject::Kind::kProp, prop}))
        continue;
      if (length(at) >= kRangeAside && distance_to_prop(scene, eye, prop, kRangeAhead) == kInfinity) continue;
      nearest = length(at);
      found = prop;
    }
  });
  return found;
}

}  // namespace

Touch touch(const Scene& scene, const Player& player) {
  Pose eye = camera_of(scene, player).eye;
  const Index prop = scene.world.props.empty() ? kNone : nearest_prop(scene, eye, player.carrying);
  if (prop != kNone) return {{Subject::Kind::kProp, prop}};
  Hand hand(scene);
  travel(scene, eye, {0, kArmsLength}, Traveller::kSight, hand);
  return hand.found;
}

bool has_something_to_use(const Scene& scene, const Player& player) { return touch(scene, player).is_something(); }

}  // namespace liminal
