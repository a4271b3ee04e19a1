#include "liminal/body.hpp"

#include <algorithm>

#include "core/collision.hpp"

namespace liminal {
namespace {

constexpr float kLongestMove = 0.05F;  // seconds
constexpr float kGroundGap = 1.0F / 32;
constexpr float kSlowest = 1.0F / 32;
constexpr float kLedgeProbeDepth = 34.0F / 32;
constexpr float kUnstickShare = 0.1F;  // of a move, spent on leaving a wall that the body overlaps
constexpr int kMostSweeps = 4;

// A body together with what it has done so far, so that two ways of moving can be tried and one kept.
struct Attempt {
  Body body;
  Stride stride;
  bool blocked = false;

  void lift(float height) {
    body.pose.z += height * body.pose.scale;
    stride.risen += height;
  }
};

class Mover {
 public:
  Mover(const Scene& scene, const Movement& movement, float seconds)
      : scene_(scene), movement_(movement), seconds_(seconds) {}

  void move(Attempt& now, const Wish& wish) const {
    Body& body = now.body;
    const Heights room = clearance(scene_, movement_, body.pose, movement_.step);
    body.crouched = wish.crouch || (body.crouched && room.ceiling < movement_.height - kHeightTolerance);
    body.grounded = body.rise_speed <= 0 && room.floor >= -kGroundGap;
    if (body.grounded) land(now, room.floor);

    if (wish.jump && body.grounded && !body.jump_held) {
      body.rise_speed = movement_.jump_speed;
      body.grounded = false;
      body.jump_held = true;
    }
    body.jump_held &= wish.jump;
    if (!scene_.world.props.empty()) nudge(now, sweep(scene_, body.pose, cylinder(body), {}).shove);
    if (body.grounded) brake(body);
    accelerate(body, wish);
    if (!body.grounded) body.rise_speed -= movement_.gravity * seconds_;

    if (body.grounded) {
      walk(now, room.ceiling - height_of(body, movement_));
    } else {
      slide(now);
    }
    settle(now);
  }

 private:
  [[nodiscard]] Cylinder cylinder(const Body& body) const { return {movement_.radius, height_of(body, movement_)}; }

  static void land(Attempt& now, float floor) {
    now.lift(floor);
    now.body.rise_speed = 0;
    now.body.grounded = true;
  }

  [[nodiscard]] bool is_before_drop(const Body& body) const {
    Pose probe = body.pose;
    Stride ignored;
    advance(scene_, probe, cylinder(body), normalized(body.velocity) * movement_.radius, ignored);
    return clearance(scene_, movement_, probe, 0).floor < -kLedgeProbeDepth;
  }

  void brake(Body& body) const {
    const float speed = length(body.velocity);
    if (speed < kSlowest) {
      body.velocity = {};
      return;
    }
    const bool at_ledge = movement_.ledge_friction != 1 && is_before_drop(body);
    const float friction = movement_.friction * (at_ledge ? movement_.ledge_friction : 1);
    const float loss = friction * std::max(speed, movement_.stop_speed) * seconds_;
    body.velocity = body.velocity * (std::max(speed - loss, 0.0F) / speed);
  }

  // Only the speed along the wish is capped, which is why strafing in the air gains speed.
  void accelerate(Body& body, const Wish& wish) const {
    const float urge = length(wish.direction);
    if (urge == 0) return;
    const float upright_speed = wish.run ? movement_.run_speed : movement_.speed;
    const float wished = std::min(urge, 1.0F) * (body.crouched ? movement_.crouch_speed : upright_speed);
    const Vec2 heading = wish.direction / urge;
    const float lacking =
        (body.grounded ? wished : std::min(wished, movement_.air_speed)) - dot(body.velocity, heading);
    if (lacking > 0)
      body.velocity = body.velocity + heading * std::min(movement_.acceleration * wished * seconds_, lacking);
  }

  // Walls are upright, so their creases are too: a velocity that fits along no single wall stops.
  static Vec2 along_walls(Vec2 velocity, std::span<const Vec2> normals) {
    for (const Vec2& normal : normals) {
      const Vec2 along = velocity - normal * dot(velocity, normal);
      const auto enters = [&](const Vec2& other) { return &other != &normal && dot(along, other) < -1e-5F; };
      if (std::ranges::none_of(normals, enters)) return dot(along, velocity) > 0 ? along : Vec2{};
    }
    return {};
  }

  void slide(Attempt& now) const {
    Body& body = now.body;
    const Vec2 first_velocity = body.velocity;
    std::array<Vec2, kMostSweeps> normals;
    std::size_t walls = 0;
    float left = seconds_;
    Vec2 overlap;
    for (int i = 0; i < kMostSweeps && body.velocity != Vec2{}; ++i) {
      const Vec2 move = body.velocity * left;
      const Contact contact = sweep(scene_, body.pose, cylinder(body), move);
      overlap = contact.overlap;
      advance(scene_, body.pose, cylinder(body), move * contact.share, now.stride);
      if (contact.share == 1) break;
      now.blocked = true;
      if (contact.share > 0) walls = 0;
      left -= left * contact.share;
      normals[walls++] = contact.normal;
      body.velocity = along_walls(first_velocity, std::span(normals).first(walls));
    }
    if (overlap == Vec2{}) return;
    nudge(now, overlap * std::min(1.0F, kUnstickShare * length(first_velocity) * seconds_ / length(overlap)));
  }

  // Moves the body as far as it can go, without changing its velocity.
  void nudge(Attempt& now, Vec2 push) const {
    if (push == Vec2{}) return;
    const float free = sweep(scene_, now.body.pose, cylinder(now.body), push).share;
    advance(scene_, now.body.pose, cylinder(now.body), push * free, now.stride);
  }

  // Slides, and if that is blocked also tries from a step higher, keeping whichever gets farther.
  void walk(Attempt& now, float headroom) const {
    Attempt stepping = now;
    const Vec2 before = now.stride.moved;
    now.blocked = false;
    slide(now);
    const float rise = std::min(movement_.step, headroom);
    if (!now.blocked || rise <= 0) return;
    // Under a low lintel a full step would not fit, so rise only as far as the step ahead needs.
    Movement wider = movement_;
    wider.radius += length(stepping.body.velocity) * seconds_ + 2 * kHeightTolerance;
    const float needed = std::min(clearance(scene_, wider, stepping.body.pose, rise).floor, rise);
    if (needed <= kHeightTolerance) return;
    stepping.lift(needed);
    stepping.stride.stepped += needed;
    slide(stepping);
    if (length(stepping.stride.moved - before) < length(now.stride.moved - before)) return;
    const float down = std::max(clearance(scene_, movement_, stepping.body.pose, 0).floor, -needed);
    stepping.lift(down);
    stepping.stride.stepped += down;
    now = stepping;
  }

  void settle(Attempt& now) const {
    Body& body = now.body;
    const Heights room = clearance(scene_, movement_, body.pose, 0);
    if (body.grounded) {
      body.grounded = room.floor >= -movement_.step_down - kHeightTolerance;
      if (!body.grounded) return;
      now.stride.stepped += room.floor;
      return land(now, room.floor);
    }
    const float headroom = room.ceiling - height_of(body, movement_);
    float rise = body.rise_speed * seconds_;
    if (rise > 0 && rise > headroom) {
      rise = std::max(headroom, 0.0F);
      body.rise_speed = 0;
    }
    if (rise <= room.floor) return land(now, room.floor);
    now.lift(rise);
  }

  const Scene& scene_;
  const Movement& movement_;
  float seconds_;
};

}  // namespace

Stride move_body(const Scene& scene, const Movement& movement, Body& body, const Wish& wish, float seconds) {
  int parts = 1;
  while (seconds > kLongestMove * static_cast<float>(parts)) parts *= 2;
  const Mover mover(scene, movement, seconds / static_cast<float>(parts));
  Attempt now{.body = body};
  for (int part = 0; part < parts; ++part) mover.move(now, wish);
  body = now.body;
  return now.stride;
}

}  // namespace liminal
