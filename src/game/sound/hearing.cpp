#include "game/sound/hearing.hpp"

#include <algorithm>
#include <utility>

namespace liminal {
namespace {

constexpr std::size_t kMostWaiting = 512;
constexpr std::size_t kEarshotsPerCorner = 200;
constexpr std::size_t kMostLimits = 1024;
constexpr float kPastCorner = 0.01F;
constexpr float kLeastShadow = 0.05F;  // how far a wall must stand in front of the next to be a corner

}  // namespace

Hearing::Hearing(const World& world, std::size_t most_corners)
    : most_corners_(most_corners), first_earshots_(world.cells.size(), kNone) {
  relays_.reserve(most_corners);
  waiting_.reserve(kMostWaiting);
  earshots_.reserve(most_corners * kEarshotsPerCorner);
  limits_.reserve(kMostLimits);
  cells_.reserve(std::min(earshots_.capacity(), world.cells.size()));
}

Arriving Hearing::extended(const Relay& relay, Vec2 leg) {
  const float size = length(leg);
  const Vec2 heading = size > 0 ? leg / size : Vec2{0, 1};
  if (relay.way.distance == 0) return {heading, size, 0};
  const float turn = std::abs(bearing({dot(relay.heading, heading), cross(relay.heading, heading)}));
  return {relay.way.from, relay.way.distance + size, relay.way.bend + turn};
}

void Hearing::begin(const Scene& scene, const Pose& listener, float reach) {
  reach_ = reach;
  for (const Index cell : cells_) first_earshots_[cell] = kNone;
  cells_.clear();
  earshots_.clear();
  relays_.clear();
  waiting_.assign(1, {.pose = nudged_inside(scene.world, listener), .cell = kNone});
}

bool Hearing::go_on(const Scene& scene, std::size_t corners) {
  while (!waiting_.empty() && relays_.size() < most_corners_) {
    if (corners-- == 0) return false;
    std::swap(*std::ranges::min_element(waiting_, {}, [](const Relay& relay) { return relay.way.distance; }),
              waiting_.back());
    const Relay relay = waiting_.back();
    std::erase_if(waiting_, [&](const Relay& other) {
      return other.cell == relay.cell && length(other.corner - relay.corner) < kPastCorner * relay.pose.scale;
    });
    relays_.push_back(relay);
    look_round(scene, static_cast<Index>(relays_.size() - 1), reach_ - relay.way.distance);
  }
  return true;
}

void Hearing::look_round(const Scene& scene, Index relay, float reach) {
  limits_.clear();
  walk_surroundings(scene, relays_[relay].pose, reach, Traveller::kSound, wedges_, [&](const Border& border) {
    if (earshots_.size() == most_corners_ * kEarshotsPerCorner || limits_.size() == kMostLimits) return false;
    // Rounding has put these rays outside their cell, and they could go round one of its corners for ever.
    if (cross(border.exit.right_end, border.exit.left_end) <= 0) return false;
    Index& first = first_earshots_[border.centre.cell];
    if (first == kNone) cells_.push_back(border.centre.cell);
    earshots_.push_back(
        {border.centre, border.from, border.to, relay, std::exchange(first, static_cast<Index>(earshots_.size()))});
    const bool is_open = border.is_open(scene);
    if (const Vec2 middle = border.from * length(border.to) + border.to * length(border.from);
        !is_open || border.distance >= reach)
      limits_.push_back({bearing(middle), border.from, border.to, border.centre, !is_open});
    return is_open;
  });
  std::ranges::sort(limits_, {}, &Limit::bearing);
  if (relay == 0) floor_area_ = 0;
  for (std::size_t i = 0; i < limits_.size(); ++i) {
    const Limit& right = limits_[i];
    const Limit& left = limits_[(i + 1) % limits_.size()];
    if (relay == 0) floor_area_ += std::abs(cross(right.right, right.left)) / 2;
    const float jump = length(left.right) - length(right.left);
    if (jump > kLeastShadow && right.is_wall) add_corner(scene, relays_[relay], right, 1, reach);
    if (jump < -kLeastShadow && left.is_wall) add_corner(scene, relays_[relay], left, -1, reach);
  }
}

// `side` is 1 for the wall's left end and -1 for its right.
void Hearing::add_corner(const Scene& scene, const Relay& relay, const Limit& wall, float side, float reach) {
  const Vec2 corner = side > 0 ? wall.left : wall.right;
  const float distance = length(corner);
  if (distance >= reach || distance < 3 * kPastCorner || waiting_.size() == kMostWaiting) return;
  Relay next{relay.pose, extended(relay, corner), corner / distance, wall.relay_there.cell,
             wall.relay_there.cell_point(corner)};
  const auto is_same = [&](const Relay& known) {
    return known.cell == next.cell && length(known.corner - next.corner) < kPastCorner * known.pose.scale;
  };
  if (std::ranges::any_of(relays_, is_same)) return;
  GapGate gate(scene);
  const Vec2 spot = corner + (next.heading + left_of(next.heading) * (side / 2)) * kPastCorner;
  if (travel(scene, next.pose, spot, Traveller::kSound, gate) == 1) waiting_.push_back(next);
}

std::optional<Arriving> Hearing::from(const Pose& source) const {
  std::optional<Arriving> best;
  for (Index i = first_earshots_[source.cell]; i != kNone; i = earshots_[i].next) {
    const Earshot& earshot = earshots_[i];
    const Vec2 leg = earshot.relay_there.local_point(source.position);
    // With a little to spare, so that no source falls between two.
    const auto is_clockwise = [](Vec2 a, Vec2 b) { return cross(a, b) <= 1e-4F * (length(a) * length(b) + 1); };
    if (!is_clockwise(earshot.left, leg) || !is_clockwise(leg, earshot.right) ||
        dot(leg, earshot.left + earshot.right) < -1e-3F)
      continue;
    const Arriving way = extended(relays_[earshot.relay], leg);
    if (!best || way.distance < best->distance) best = way;
  }
  return best;
}

}  // namespace liminal
