// The beam walk: which cells and edges can be reached from a point along straight lines, through any portals.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "core/bounded_vector.hpp"
#include "core/crossing.hpp"

namespace liminal {

/// Numbers the rays of a beam from left to right. For the camera they are the screen's columns.
struct Lens {
  float focal = 1;   ///< columns per unit of slope
  float centre = 0;  ///< where straight ahead falls; column n spans n to n + 1

  /// Local x over local y at a position among the columns.
  [[nodiscard]] float slope(float column) const { return (column - centre) / focal; }
  [[nodiscard]] float ray_slope(int column) const { return slope(static_cast<float>(column) + 0.5F); }

  /// The first column whose ray is to the right of a local point with positive y, held between two bounds.
  [[nodiscard]] int column_after(Vec2 point, int lowest, int highest) const {
    const float column = centre + 0.5F + focal * point.x / point.y;
    return static_cast<int>(std::clamp(column, static_cast<float>(lowest), static_cast<float>(highest)));
  }
};

/// The columns from `left` up to but not including `right`.
struct Columns {
  int left = 0;
  int right = 0;

  [[nodiscard]] int count() const { return right - left; }
};

/// Neighbouring rays that are passing through one cell.
struct Wedge {
  Pose eye;  ///< the beam's origin, in the coordinates of that cell
  Columns columns;
  float clarity = 1;  ///< falls to zero as the walk's budget runs out
};

/// Neighbouring rays that leave a cell by one edge for one place.
struct Exit {
  const Edge& edge;
  Vec2 left_end;  ///< of the whole edge, in the eye's frame
  Vec2 right_end;
  Columns columns;
  const Pose* beyond = nullptr;  ///< the eye in the coordinates of the next cell; null at a wall
  const Portal* portal = nullptr;
  bool given_up = false;  ///< it counts as a wall because the budget or the memory is spent

  /// The ends of as much of the edge as these rays meet.
  [[nodiscard]] std::array<Vec2, 2> part_seen(const Lens& lens) const {
    const Vec2 along = right_end - left_end;
    const auto point_at = [&](int column, float if_parallel) {
      const Vec2 ray{lens.slope(static_cast<float>(column)), 1};
      const float closing = cross(along, ray);
      return left_end + along * (closing > 0 ? std::clamp(cross(ray, left_end) / closing, 0.0F, 1.0F) : if_parallel);
    };
    return {point_at(columns.left, 0), point_at(columns.right, 1)};
  }
};

/// Walks a beam outwards. A visitor has two functions:
///
///     void enter(const Wedge&);
///     void leave(const Wedge&, const Exit&, auto pass);  // pass(Columns) for each run of rays that goes on
///
/// Each ray meets its cells in order, nearest first. Wedges that part at a corner and meet again in one cell are
/// rejoined, so a cell is visited once however many corners stand in front of it. Portals are crossed in rounds, so a
/// spent budget ends all rays at about the same depth.
class BeamWalk {
 public:
  /// `memory` is split in three. With three wedges for each column it cannot run out.
  BeamWalk(const Scene& scene, Traveller traveller, Lens lens, std::span<Wedge> memory)
      : scene_(scene),
        traveller_(traveller),
        lens_(lens),
        pending_(memory.first(memory.size() / 3)),
        waiting_(memory.subspan(memory.size() / 3, memory.size() / 3)),
        next_round_(memory.last(memory.size() / 3)) {}

  /// `eye` must be strictly inside its cell. `budget` counts visits to cells.
  template <class Visitor>
  void run(const Pose& eye, Columns columns, int budget, Visitor& visitor) {
    budget_ = budget;
    spent_ = 0;
    next_round_.push({eye, columns});
    while (!next_round_.empty()) {
      begin_round();
      while (!pending_.empty() || !waiting_.empty()) step(visitor);
    }
  }

 private:
  static constexpr int kRoundCost = 16;
  // Between mirrors all round, wedges multiply while they shrink to nothing.
  static constexpr int kMostCrossings = 2500;
  static constexpr float kFadingShare = 0.3F;  // of the budget
  static constexpr int kOverdraft = 8;         // so that a round which has begun normally ends
  static constexpr float kScaleLimit = 1 << 16;

  struct Survey {
    std::size_t left_corner = 0;  // of the edge that the wedge's first ray leaves by
    bool reaches_further_right = false;
  };

  static bool adjoin(const Wedge& left, const Wedge& right) {
    const Pose& a = left.eye;
    const Pose& b = right.eye;
    return left.columns.right == right.columns.left && a.position == b.position && a.ahead == b.ahead && a.z == b.z &&
           a.scale == b.scale && a.mirrored == b.mirrored;
  }

  // Edges run from right to left as seen from inside, unless the eye is mirrored.
  static std::size_t corner_to_right(const Pose& eye, std::size_t corner, std::size_t count) {
    if (eye.mirrored) return corner + 1 == count ? 0 : corner + 1;
    return corner == 0 ? count - 1 : corner - 1;
  }

  void begin_round() {
    spent_ += kRoundCost + static_cast<int>(next_round_.items().size()) * (budget_ / kMostCrossings);
    const float left_over = 1 - static_cast<float>(spent_) / static_cast<float>(budget_);
    std::ranges::sort(next_round_.items(), {}, [](const Wedge& wedge) { return wedge.columns.left; });
    while (!next_round_.empty()) {
      pending_.push(next_round_.pop());
      pending_.back().clarity = std::clamp(left_over / kFadingShare, 0.0F, 1.0F);
    }
  }

  // `waiting_` and `pending_` are the left and right parts of one front. A wedge waits while the rays to its right may
  // yet come into its cell.
  template <class Visitor>
  void step(Visitor& visitor) {
    const bool resume = !waiting_.empty() && (pending_.empty() || !adjoin(waiting_.back(), pending_.back()) ||
                                              waiting_.back().eye.cell == pending_.back().eye.cell);
    Wedge wedge = resume ? waiting_.pop() : pending_.pop();
    const auto has_neighbour = [&] { return !pending_.empty() && adjoin(wedge, pending_.back()); };
    while (has_neighbour() && pending_.back().eye.cell == wedge.eye.cell) {
      wedge.columns.right = pending_.pop().columns.right;
    }
    const Survey found = survey(wedge);
    if (found.reaches_further_right && has_neighbour() && waiting_.spare() > 0) {
      waiting_.push(wedge);
      return;
    }
    ++spent_;
    const std::size_t first_new = pending_.size();
    visitor.enter(wedge);
    split_among_edges(wedge, found.left_corner, visitor);
    std::ranges::reverse(pending_.items().subspan(first_new));
  }

  // A ray leaves a convex cell where the corners change from its left to its right. Every cell that shares a corner
  // puts it on the same side, so no ray slips between two.
  [[nodiscard]] Survey survey(const Wedge& wedge) const {
    const auto edges = scene_.world.edges_of(wedge.eye.cell);
    const auto [left, right] = wedge.columns;
    Survey found;
    float farthest = -kInfinity;
    bool was_left = false;
    float previous_depth = 0;
    for (std::size_t i = 0, corner = 0, previous = 0; i <= edges.size(); ++i) {
      const Vec2 point = wedge.eye.local_point(edges[corner].start);
      bool is_left = false;
      if (point.y > 0) {
        const int column = lens_.column_after(point, left, right + 1);
        is_left = column == left;
        found.reaches_further_right |= column > right;
      } else {
        is_left = point.x < lens_.ray_slope(left) * point.y;
        found.reaches_further_right |= !is_left;
      }
      if (was_left && !is_left && previous_depth + point.y > farthest) {
        farthest = previous_depth + point.y;
        found.left_corner = previous;
      }
      was_left = is_left;
      previous_depth = point.y;
      previous = corner;
      corner = corner_to_right(wedge.eye, corner, edges.size());
    }
    if (farthest == -kInfinity) found.left_corner = grazed_corner(wedge, was_left);
    return found;
  }

  // Rounding at a portal can leave a ray just outside its cell. It then takes the outermost edge on that side.
  [[nodiscard]] std::size_t grazed_corner(const Wedge& wedge, bool cell_is_to_left) const {
    const auto edges = scene_.world.edges_of(wedge.eye.cell);
    const Vec2 ray{lens_.ray_slope(wedge.columns.left), 1};
    std::size_t best = 0;
    float nearest = kInfinity;
    for (std::size_t corner = 0; corner < edges.size(); ++corner) {
      const std::size_t end = cell_is_to_left ? corner_to_right(wedge.eye, corner, edges.size()) : corner;
      const float distance = std::abs(cross(ray, wedge.eye.local_point(edges[end].start)));
      if (distance < nearest) {
        nearest = distance;
        best = corner;
      }
    }
    return best;
  }

  [[nodiscard]] int end_column(Vec2 right_end, Columns rest) const {
    return right_end.y > 0 ? lens_.column_after(right_end, rest.left, rest.right) : rest.right;
  }

  template <class Visitor>
  void split_among_edges(const Wedge& wedge, std::size_t corner, Visitor& visitor) {
    const auto edges = scene_.world.edges_of(wedge.eye.cell);
    Columns rest = wedge.columns;
    const Edge* last_edge = nullptr;
    std::array<Vec2, 2> last_ends{};
    Vec2 left_end = wedge.eye.local_point(edges[corner].start);
    for (std::size_t i = 0; i < edges.size() && rest.count() > 0; ++i) {
      const std::size_t next = corner_to_right(wedge.eye, corner, edges.size());
      const Vec2 right_end = wedge.eye.local_point(edges[next].start);
      const bool faces_eye = i == 0 || cross(right_end, left_end) > 0;
      const int end = faces_eye ? end_column(right_end, rest) : rest.left;
      if (i == 0 || end > rest.left) {
        last_edge = &edges[wedge.eye.mirrored ? corner : next];
        last_ends = {left_end, right_end};
      }
      if (end > rest.left) cross_edge(wedge, {*last_edge, left_end, right_end, {rest.left, end}}, visitor);
      rest.left = end;
      left_end = right_end;
      corner = next;
    }
    if (rest.count() > 0 && last_edge != nullptr) {
      cross_edge(wedge, {*last_edge, last_ends[0], last_ends[1], rest}, visitor);
    }
  }

  template <class Visitor>
  void cross_edge(const Wedge& wedge, Exit exit, Visitor& visitor) {
    const Passage way = passage(scene_, exit.edge, traveller_);
    if (way.portal == nullptr) {
      Pose beyond = wedge.eye;
      beyond.cell = way.neighbour;
      offer(wedge, exit, beyond, pending_, visitor);
      return;
    }
    exit.portal = way.portal;
    Pose beyond = wedge.eye.through(way.portal->far_from_near);
    exit.given_up = wedge.clarity == 0 || beyond.scale > kScaleLimit || beyond.scale < 1 / kScaleLimit;
    // The far side is seen from behind, so its edges run from left to right.
    const auto landings = scene_.world.sides[way.portal->to].landings.of(scene_.world.landings);
    Columns rest = exit.columns;
    for (std::size_t i = 0; rest.count() > 0; ++i) {
      const Landing& landing = landings[beyond.mirrored ? landings.size() - 1 - i : i];
      const Vec2 right_end = beyond.local_point(beyond.mirrored ? landing.start : landing.end);
      const bool behind_to_left = right_end.y <= 0 && exit.right_end.y > exit.left_end.y;
      int end = behind_to_left ? rest.left : end_column(right_end, rest);
      if (i + 1 == landings.size()) end = rest.right;
      if (end == rest.left) continue;
      beyond.cell = landing.cell;
      exit.columns = {rest.left, end};
      offer(wedge, exit, beyond, next_round_, visitor);
      rest.left = end;
    }
  }

  template <class Visitor>
  void offer(const Wedge& wedge, Exit exit, const Pose& beyond, BoundedVector<Wedge>& queue, Visitor& visitor) {
    if (beyond.cell != kNone) {
      exit.given_up |= spent_ > kOverdraft * budget_ || queue.spare() == 0;
      if (!exit.given_up) exit.beyond = &beyond;
    }
    visitor.leave(wedge, exit, [&](Columns columns) { queue.push({beyond, columns, wedge.clarity}); });
  }

  const Scene& scene_;
  Traveller traveller_;
  Lens lens_;
  BoundedVector<Wedge> pending_;  // leftmost on top
  BoundedVector<Wedge> waiting_;  // rightmost on top
  BoundedVector<Wedge> next_round_;
  int budget_ = 0;
  int spent_ = 0;
};

}  // namespace liminal
