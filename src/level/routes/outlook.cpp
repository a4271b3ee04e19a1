#include "level/routes/outlook.hpp"

namespace liminal::routes {
namespace {

constexpr int kRays = 1 << 22;
constexpr float kEdgeSlope = 1.74F;  // a little over the tangent of 60 degrees, so that the sectors overlap
constexpr Lens kLens{.focal = kRays / 2.0F / kEdgeSlope, .centre = kRays / 2.0F};
// Past this many in one sector a portal counts as a wall, and a longer way goes by the ends of portals.
constexpr int kMostCrossings = 48;

// Whether any of a disc lies among a wedge's rays.
bool is_in(const Wedge& wedge, Vec2 centre, float radius) {
  const float margin = radius + 1e-5F * std::abs(centre.y) + 1e-4F;
  const auto beside = [&](int column) {
    const float slope = kLens.slope(static_cast<float>(column));
    return (centre.x - slope * centre.y) / (radius > 0 ? std::sqrt(1 + slope * slope) : 1);
  };
  return centre.y > -margin && beside(wedge.columns.left) > -margin && beside(wedge.columns.right) < margin;
}

}  // namespace

Outlook::Outlook(Terrain& terrain)
    : terrain_(terrain), memory_(3 * std::min<std::size_t>(terrain.world().cells.size() * 4 + 256, 4096)) {}

void Outlook::add_landmark(const Landmark& landmark, bool is_solid) {
  // A corner comes again with each cell round it, and those follow soon.
  const auto recent = std::span(landmarks).last(std::min<std::size_t>(landmarks.size(), 12));
  const auto is_same = [&](const Landmark& known) {
    return known.corner == landmark.corner && length(known.centre - landmark.centre) < kSlack;
  };
  if (std::ranges::any_of(recent, is_same)) return;
  landmarks.push_back(landmark);
  if (is_solid) barriers.push_back({landmark.centre, landmark.centre, landmark.radius});
}

void Outlook::enter(const Wedge& wedge) {
  const Pose& eye = wedge.eye;
  const World& world = terrain_.world();
  Pose frame = eye.facing({turn_.y, turn_.x});
  frame.position = frame.cell_point(-offset_);
  const auto [first, count] = world.cells[eye.cell].edges;
  for (Index edge = first; edge < first + count && reach_ == kInfinity; ++edge) {
    const Vec2 local = eye.local_point(world.edges[edge].start);
    if (!is_in(wedge, local, 0)) continue;
    const Index corner = terrain_.corner_at(eye.cell, edge, eye.scale);
    if (corner != kNone) add_landmark({in_frame(local), 0, corner, frame}, terrain_.corner(corner).ends_portal);
  }
  terrain_.for_each_post(eye, [&](const Sprite& sprite, Vec2 local, float radius) {
    if (is_in(wedge, local, radius))
      add_landmark({in_frame(local), radius, terrain_.corner_of(sprite, eye.scale), frame}, true);
  });
  if (const std::optional<Vec2> target = target_in(eye); target && is_in(wedge, eye.local_point(*target), 0)) {
    targets.push_back({in_frame(eye.local_point(*target)), 0, kNone, frame});
  }
}

void Outlook::leave(const Wedge& wedge, const Exit& exit, auto pass) {
  // Rounding has put these rays outside their cell, and they could go round one of its corners for ever.
  if (cross(exit.right_end, exit.left_end) <= 0) return;
  const bool is_open =
      exit.beyond != nullptr && terrain_.can_pass(wedge.eye.cell, exit.beyond->cell, wedge.eye.scale, exit.portal);
  const Pose* teleport = terrain_.teleport_at(exit.edge, true);
  if (is_open && teleport == nullptr && exit.portal == nullptr && is_short_sighted && !target_in(wedge.eye) &&
      !target_in(*exit.beyond) &&
      length(nearest_on_segment({}, exit.left_end, exit.right_end)) > 4 * terrain_.movement().radius) {
    return;
  }
  if (is_open && teleport == nullptr && reach_ == kInfinity &&
      (exit.portal == nullptr || ++crossings_ <= kMostCrossings))
    return pass(exit.columns);
  const auto [left, right] = exit.part_seen(kLens);
  const bool teleports_on_crossing = terrain_.teleport_at(exit.edge, false) != nullptr;
  if (teleport != nullptr && (is_open || !teleports_on_crossing))
    teleporters.push_back({in_frame(left), in_frame(right), teleport});
  if (!is_open) {
    barriers.push_back({in_frame(left), in_frame(right)});
  } else if (!teleports_on_crossing && crossings_ <= kMostCrossings &&
             length(nearest_on_segment({}, left, right)) < reach_) {
    pass(exit.columns);
  }
}

void Outlook::survey(const Pose& eye, Vec2 offset, const std::array<float, kSectors>& reaches) {
  landmarks.clear();
  targets.clear();
  barriers.clear();
  teleporters.clear();
  offset_ = offset;
  BeamWalk walk(terrain_.scene(), Traveller::kBody, kLens, memory_);
  static const std::array kTurns{direction(-40), direction(80), direction(200)};
  for (std::size_t sector = 0; sector < kSectors; ++sector) {
    turn_ = kTurns[sector];
    reach_ = reaches[sector];
    crossings_ = 0;
    walk.run(eye.facing(left_of(turn_)), {0, kRays}, static_cast<int>(terrain_.world().cells.size()) * 8 + 4096, *this);
  }
}

bool Outlook::is_clear(Vec2 start, Vec2 heading, float distance, float radius) const {
  const Vec2 back{heading.x, -heading.y};
  return std::ranges::none_of(barriers, [&](const Barrier& barrier) {
    const float reach = radius + barrier.radius - kSlack;
    const Vec2 a = rotated(barrier.from - start, back);
    const Vec2 b = rotated(barrier.to - start, back);
    if (std::min(a.y, b.y) >= reach || std::max(a.y, b.y) <= -reach || std::max(a.x, b.x) <= 0) return false;
    if (const Vec2 end{distance, 0}; length(nearest_on_segment(end, a, b) - end) < reach) return true;
    if (std::min(a.x, b.x) >= distance) return false;
    const auto alongside = [&](Vec2 point, Vec2 other) {
      const float x = std::clamp(point.x, 0.0F, distance);
      return x == point.x ? point.y : point.y + (other.y - point.y) * (x - point.x) / (other.x - point.x);
    };
    const auto [low, high] = std::minmax({alongside(a, b), alongside(b, a)});
    return low < reach && high > -reach;
  });
}

}  // namespace liminal::routes
