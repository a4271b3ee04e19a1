#include "level/routes/search.hpp"

#include <numbers>
#include <utility>

#include "level/cell_index.hpp"

namespace liminal::routes {
namespace {

constexpr float kLeastRadius = 2 * kSlack;
constexpr float kRadiansPerDegree = std::numbers::pi_v<float> / 180;
constexpr float kTurnTolerance = 1;  // degrees backwards, for rounding along a row of corners
// A pillar is looked from at points along its rim, since from its centre a wall could hide part of a tangent.
constexpr float kPillarStep = 30;
constexpr float kOffCorner = 1.5e-3F;

std::uint64_t key_of(const Pose& pose) {
  return std::uint64_t{pose.cell} << 8U | static_cast<std::uint8_t>(size_class(pose.scale));
}

// Notes the cells that a way crosses.
class Trail final : public Gatekeeper {
 public:
  Trail(Terrain& terrain, std::vector<bool>& crossed) : terrain_(terrain), crossed_(crossed) {}

  bool admits(const Threshold& threshold) override {
    const bool is_open = terrain_.admits(threshold);
    if (is_open && !crossed_.empty()) crossed_[threshold.far->cell] = true;
    return is_open;
  }

 private:
  Terrain& terrain_;
  std::vector<bool>& crossed_;
};

// Stops at a ledge, since from below it the way on along the top could not be seen.
class LedgeGate final : public Gatekeeper {
 public:
  explicit LedgeGate(Terrain& terrain) : terrain_(terrain) {}

  bool admits(const Threshold& threshold) override {
    return terrain_.admits(threshold) &&
           (threshold.portal != nullptr ||
            terrain_.can_pass(threshold.far->cell, threshold.near.cell, threshold.near.scale, nullptr));
  }

 private:
  Terrain& terrain_;
};

}  // namespace

bool roll(const Scene& scene, Pose& pose, float orbit, float degrees, Gatekeeper& gate) {
  const int chords = orbit > 0 ? static_cast<int>(std::abs(degrees) / 91) + 1 : 1;
  const Vec2 turn = direction(degrees / static_cast<float>(chords));
  for (int i = 0; i < chords; ++i) {
    if (travel(scene, pose, Vec2{turn.x - 1, turn.y} * orbit, Traveller::kBody, gate) < 1) return false;
    pose = pose.facing(left_of(turn));
  }
  pose.ahead = normalized(pose.ahead);
  return true;
}

Search::Search(Terrain& terrain)
    : terrain_(terrain), radius_(std::max(terrain.movement().radius, kLeastRadius)), outlook_(terrain) {}

std::vector<Approach> Search::shortest(const Pose& from, const Pose& to) {
  const World& world = terrain_.world();
  const auto teleports = [](const Trigger& trigger) { return trigger.teleport.cell != kNone; };
  is_flat_ =
      std::ranges::none_of(world.portals, &Portal::passes_bodies) && std::ranges::none_of(world.triggers, teleports);
  goal_ = nudged_inside(world, to);
  dead_ends_.emplace(terrain_, from.cell, to.cell);
  outlook_.target_in = [goal = *goal_](const Pose& eye) {
    return eye.cell == goal.cell ? std::optional(goal.position) : std::nullopt;
  };
  begin({&from, 1});
  while (!open_.empty() && !(best_ && open_.top().first >= best_->cost)) step();
  if (!best_) return {};
  std::vector<Approach> way{*best_};
  while (way.back().before != kNone) way.push_back(arrivals_[way.back().before]);
  std::ranges::reverse(way);
  return way;
}

std::vector<bool> Search::explore(std::span<const Pose> starts, const Guide& guide) {
  crossed_.assign(terrain_.world().cells.size(), false);
  outlook_.is_short_sighted = true;
  for (const Pose& start : starts) crossed_[start.cell] = true;
  outlook_.target_in = [this](const Pose& eye) {
    return centred_.contains(key_of(eye)) ? std::nullopt : std::optional(centre_of(terrain_.world(), eye.cell));
  };
  remoteness_.resize(crossed_.size());
  begin(starts);
  while (!open_.empty() && !(remoteness_ = guide(crossed_)).empty()) {
    for (auto old = std::exchange(open_, {}); !old.empty(); old.pop()) {
      const Index index = old.top().second;
      if (!is_outdone(arrivals_[index])) open_.emplace(rank_of(arrivals_[index]), index);
    }
    for (std::size_t steps = crossed_.size() / 16 + 8; steps > 0 && !open_.empty();) {
      const auto [rank, index] = open_.top();
      if (const double rank_now = rank_of(arrivals_[index]); rank_now > rank) {
        open_.pop();
        open_.emplace(rank_now, index);
      } else {
        step();
        --steps;
      }
    }
  }
  return crossed_;
}

void Search::begin(std::span<const Pose> starts) {
  for (const Pose& start : starts) push({.pose = nudged_inside(terrain_.world(), start)});
}

void Search::step() {
  const Index index = open_.top().second;
  open_.pop();
  if (!is_outdone(arrivals_[index])) expand(index);
}

bool Search::is_at_frontier(Index cell) const {
  return std::ranges::any_of(terrain_.world().edges_of(cell), [&](const Edge& edge) {
    const auto [portal, far] = passage(terrain_.scene(), edge, Traveller::kBody);
    return portal != nullptr || (far != kNone && !crossed_[far] && remoteness_[far] == 0);
  });
}

double Search::rank_of(const Approach& arrival) {
  if (!goal_) {
    const Index cell = arrival.pose.cell;
    const double if_near = is_at_frontier(cell) ? 0 : 1.5;
    const double remoteness = remoteness_[cell] > 1 ? remoteness_[cell] : if_near;
    if (arrival.corner == kNone) return remoteness;
    // Less is seen from a corner than from a centre, and little the second time.
    return remoteness + (is_outdone(arrival, true) ? 4 : 0.7);
  }
  // A corner is reached at the true radius, which may be less than the tested one.
  return arrival.cost + (is_flat_ ? length(arrival.pose.local_point(goal_->position)) - kLeastRadius : 0);
}

void Search::push(const Approach& arrival) {
  open_.emplace(rank_of(arrival), static_cast<Index>(arrivals_.size()));
  arrivals_.push_back(arrival);
}

Index& Search::last_visit(const Approach& arrival) {
  const std::size_t slot = 2 * std::size_t{arrival.corner} + (arrival.clockwise ? 1 : 0);
  if (slot >= last_visits_.size()) last_visits_.resize(2 * slot + 2, kNone);
  return last_visits_[slot];
}

// Whether an earlier visitor to the corner could roll to the same spot for no more.
bool Search::is_outdone(const Approach& arrival, bool may_roll_back) {
  if (arrival.corner == kNone) return false;
  // To an explorer any way is as good as another, but a visitor looked only onwards from its spot.
  const double cost = goal_ ? arrival.cost + kSlack : std::numeric_limits<double>::infinity();
  const float orbit = arrival.radius + terrain_.movement().radius;
  for (Index i = last_visit(arrival); i != kNone; i = visits_[i].earlier) {
    const Visit& visit = visits_[i];
    const float aside = cross(visit.bearing, arrival.bearing);
    const float turn = bearing({dot(visit.bearing, arrival.bearing), arrival.clockwise ? -aside : aside});
    const bool is_within =
        turn >= (may_roll_back ? -visit.back : 0) && turn < visit.on - (arrival.radius > 0 ? kTurnTolerance : 0);
    if (is_within && cost >= visit.cost + std::abs(turn) * kRadiansPerDegree * orbit) return true;
    if (std::abs(turn) < 0.01F && cost >= visit.cost) return true;
  }
  return false;
}

void Search::expand(Index index) {
  here_index_ = index;
  here_ = arrivals_[index];
  orbit_ = here_.corner == kNone ? 0 : here_.radius + radius_;
  look_round();
  try_targets();
  try_teleporters();
  try_landmarks();
  if (here_.corner == kNone) return;
  freedom_.earlier = std::exchange(last_visit(here_), static_cast<Index>(visits_.size()));
  visits_.push_back(freedom_);
  if (here_.radius == 0 || freedom_.on < kPillarStep) return;
  Approach next = here_;
  next.cost += kPillarStep * kRadiansPerDegree * (here_.radius + terrain_.movement().radius);
  next.bearing = rotated(here_.bearing, direction(here_.clockwise ? -kPillarStep : kPillarStep));
  std::tie(next.before, next.turn, next.run) = std::tuple(index, kPillarStep, 0.0F);
  Trail trail(terrain_, crossed_);
  const Vec2 end = direction(kPillarStep) * orbit_;
  if (outlook_.is_clear(end, left_of(end) / orbit_, 0, radius_) &&
      roll(terrain_.scene(), next.pose, orbit_, kPillarStep, trail))
    push(next);
}

void Search::look_round() {
  // The eye goes just past the corner and round it, as far as the walls allow.
  const Vec2 body{orbit_, 0};
  Vec2 spot;
  std::array reaches{kInfinity, kInfinity, kInfinity};
  freedom_ = {here_.bearing, here_.cost, 180, 181};
  if (here_.corner != kNone) {
    spot = here_.radius > 0 ? direction(kPillarStep / 2) * (here_.radius / direction(kPillarStep / 2).x)
                            : direction(135) * kOffCorner;
    const Corner& corner = terrain_.corner(here_.corner);
    const Vec2 wall = here_.clockwise ? corner.first_wall : corner.last_wall;
    if (here_.radius > 0 || (wall != Vec2{} && dot(wall, here_.bearing) < -0.71F)) reaches.back() = orbit_ + radius_;
    if (here_.radius > 0) freedom_ = {here_.bearing, here_.cost, kPillarStep, kPillarStep};
  }
  Pose eye = here_.pose;
  LedgeGate gate(terrain_);
  const float made = travel(terrain_.scene(), eye, spot - body, Traveller::kBody, gate);
  const Pose inside = nudged_inside(terrain_.world(), eye);
  outlook_.survey(inside, body + (spot - body) * made + eye.local_point(inside.position), reaches);

  // What the body overlaps here, such as a ledge that it has just dropped from, does not hold it.
  std::erase_if(outlook_.barriers, [&](const Barrier& barrier) {
    return length(nearest_on_segment(body, barrier.from, barrier.to) - body) < radius_ + barrier.radius - 2 * kSlack;
  });
  for (const Barrier& barrier : outlook_.barriers) {
    const Vec2 nearest = nearest_on_segment({}, barrier.from, barrier.to);
    const float distance = length(nearest) - barrier.radius;
    if (here_.corner == kNone || length(nearest) < kOffCorner || distance >= orbit_ + radius_ - 2 * kSlack) continue;
    const float angle = bearing(nearest);
    if (angle < 0) freedom_.back = std::min(freedom_.back, -angle);
    freedom_.on = std::min(freedom_.on, angle < 0 ? angle + 360 : angle);
  }
}

void Search::add_tangent(const Landmark& landmark, float side) {
  const Vec2 centre = landmark.centre;
  const float shift = side * (landmark.radius + radius_) - orbit_;
  const float distance = length(centre);
  if (distance < std::abs(shift) - 2 * kSlack || (distance < kSlack / 2 && side != 0 && here_.corner != kNone)) return;
  const float run = std::sqrt(std::max((distance - shift) * (distance + shift), 0.0F));
  const Vec2 heading = distance > 0 ? normalized(centre * run - left_of(centre) * shift) : Vec2{0, 1};
  if (side != 0) {
    const Corner& corner = terrain_.corner(landmark.corner);
    const Vec2 outwards = landmark.frame.cell_vector(left_of(heading) * -side) / landmark.frame.scale;
    if (std::max(dot(outwards, corner.first_wall), dot(outwards, corner.last_wall)) > 0.02F) return;
  }
  float turn = bearing({heading.y, -heading.x});
  if (here_.corner != kNone && turn < -kTurnTolerance) turn += 360;
  if (here_.corner == kNone || turn <= freedom_.on) tangents_.push_back({&landmark, side, heading, run, turn});
}

Approach Search::arrival_by(const Tangent& tangent) const {
  const Landmark& landmark = *tangent.landmark;
  const float orbit = here_.corner == kNone ? 0 : here_.radius + terrain_.movement().radius;
  return {.cost = here_.cost + std::max(tangent.turn, 0.0F) * kRadiansPerDegree * orbit + tangent.run,
          .corner = landmark.corner,
          .radius = landmark.radius,
          .bearing = landmark.frame.cell_vector(left_of(tangent.heading) * -tangent.side) / landmark.frame.scale,
          .clockwise = (tangent.side < 0) != landmark.frame.mirrored,
          .before = here_index_,
          .turn = tangent.turn,
          .run = tangent.run};
}

// Walks the tangent, and gives the arrival its pose.
bool Search::follow(const Tangent& tangent, Approach& arrival) {
  if (!outlook_.is_clear(-left_of(tangent.heading) * orbit_, tangent.heading, tangent.run, radius_)) return false;
  Trail trail(terrain_, crossed_);
  Pose& pose = arrival.pose = here_.pose;
  if (!roll(terrain_.scene(), pose, orbit_, tangent.turn, trail)) return false;
  if (travel(terrain_.scene(), pose, {0, tangent.run}, Traveller::kBody, trail) * tangent.run < tangent.run - kSlack)
    return false;
  // Rounding would otherwise add up from corner to corner.
  const Pose& frame = tangent.landmark->frame;
  const Vec2 exact = frame.cell_point(tangent.landmark->centre -
                                      left_of(tangent.heading) * (tangent.side * (arrival.radius + radius_)));
  pose.mirrored = pose.mirrored != (tangent.side < 0);
  if (length(exact - pose.position) >= kSlack * pose.scale) return true;
  pose.position = exact;
  return arrival.corner == kNone || arrival.radius > 0 || is_beside_its_corner(arrival);
}

// A tangent can run off a ledge, and end below the corner that it was aimed at.
bool Search::is_beside_its_corner(const Approach& arrival) {
  Pose near = arrival.pose;
  travel(terrain_.scene(), near, {kOffCorner - radius_, 0}, Traveller::kBody, terrain_);
  const auto [first, count] = terrain_.world().cells[near.cell].edges;
  for (Index edge = first; edge < first + count; ++edge) {
    if (length(near.local_point(terrain_.world().edges[edge].start)) > 3 * kOffCorner) continue;
    if (terrain_.corner_at(near.cell, edge, near.scale) == arrival.corner) return true;
  }
  return terrain_.corner(arrival.corner).ends_portal;
}

void Search::try_landmarks() {
  tangents_.clear();
  for (const Landmark& landmark : outlook_.landmarks) {
    const Pose& frame = landmark.frame;
    if (dead_ends_ && dead_ends_->depth_of(frame.cell, frame.cell_point(landmark.centre)) > 2 * radius_ * frame.scale)
      continue;
    for (const float side : {1.0F, -1.0F}) add_tangent(landmark, side);
  }
  // Of a row of corners only the nearest is needed, and the rest follow from it.
  std::ranges::sort(tangents_, {}, &Tangent::run);
  std::size_t kept = 0;
  for (const Tangent tangent : tangents_) {
    const auto is_on_the_way = [&](const Tangent& nearer) {
      return nearer.side == tangent.side && std::abs(nearer.turn - tangent.turn) < 1e-3F && nearer.run > 10 * kSlack &&
             nearer.run < tangent.run - 10 * kSlack;
    };
    if (std::ranges::any_of(std::span(tangents_).first(kept), is_on_the_way)) continue;
    Approach arrival = arrival_by(tangent);
    if (!is_outdone(arrival)) {
      if (!follow(tangent, arrival)) continue;
      push(arrival);
    }
    tangents_[kept++] = tangent;
  }
}

void Search::try_targets() {
  tangents_.clear();
  for (const Landmark& target : outlook_.targets) add_tangent(target, 0);
  for (const Tangent& tangent : tangents_) {
    Approach arrival = arrival_by(tangent);
    if ((best_ && arrival.cost >= best_->cost) || !follow(tangent, arrival)) continue;
    if (goal_) {
      best_ = arrival;
    } else if (centred_.insert(key_of(tangent.landmark->frame)).second) {
      push(arrival);
    }
  }
}

void Search::try_teleporters() {
  for (const auto& [from, to, destination] : outlook_.teleporters) {
    const Vec2 inset = (to - from) * std::min(0.5F, radius_ / std::max(length(to - from), kSlack));
    const Vec2 nearest = nearest_on_segment({}, from + inset, to - inset);
    // It may be a wall to press, so the way stops a body's width short.
    const Landmark spot{nearest - left_of(to - from) * (radius_ / std::max(length(to - from), kSlack)), 0, kNone,
                        here_.pose};
    tangents_.clear();
    add_tangent(spot, 0);
    if (tangents_.empty()) continue;
    Approach arrival = arrival_by(tangents_.front());
    const auto known = teleport_costs_.find(destination);
    if ((known != teleport_costs_.end() && known->second <= arrival.cost) || !follow(tangents_.front(), arrival))
      continue;
    teleport_costs_[destination] = arrival.cost;
    arrival.pose = nudged_inside(terrain_.world(), *destination);
    arrival.teleported = true;
    if (!crossed_.empty()) crossed_[destination->cell] = true;
    push(arrival);
  }
}

}  // namespace liminal::routes
