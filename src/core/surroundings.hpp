// The beam walk all the way round a point, out to a distance.
#pragma once

#include <array>
#include <span>

#include "core/beam.hpp"

namespace liminal {

/// As much of an edge as can be reached in a straight line from the centre.
struct Border {
  const Wedge& wedge;
  const Exit& exit;
  const Pose& centre;  ///< in the coordinates of the wedge's cell
  Vec2 from;           ///< in the centre's frame
  Vec2 to;
  float distance;  ///< from the centre

  /// Whether it leads on, through a gap of any height.
  [[nodiscard]] bool is_open(const Scene& scene) const {
    if (exit.beyond == nullptr) return false;
    const Heights gap = opening(scene, wedge.eye, *exit.beyond, exit.portal);
    return gap.ceiling > gap.floor;
  }
};

namespace detail {

inline constexpr int kRaysPerQuarter = 1 << 20;
inline constexpr Lens kQuarterLens{.focal = kRaysPerQuarter / 2.0F, .centre = kRaysPerQuarter / 2.0F};

template <class Visit, class Enter>
struct QuarterVisitor {
  Visit& visit;
  Enter& enter_cell;
  float reach;
  Vec2 turn;   // from the quarter's frame to the centre's
  Vec2 nudge;  // where the walk's origin is in the centre's frame
  Pose centre;

  void enter(const Wedge& wedge) {
    centre = wedge.eye.facing({turn.y, turn.x});
    centre.position = centre.cell_point(-nudge);
    enter_cell(centre);
  }

  void leave(const Wedge& wedge, const Exit& exit, auto pass) {
    const auto [left, right] = exit.part_seen(kQuarterLens);
    const Vec2 from = nudge + rotated(left, turn);
    const Vec2 to = nudge + rotated(right, turn);
    const float distance = length(nearest_on_segment({}, from, to));
    if (visit(Border{wedge, exit, centre, from, to, distance}) && distance < reach && exit.beyond != nullptr) {
      pass(exit.columns);
    }
  }
};

}  // namespace detail

/// Calls `visit(Border)` for the edges of every cell within `reach` of `centre`, in the centre's own metres. It returns
/// whether to look across that edge. `enter(Pose)` is given the centre in the coordinates of each cell, perhaps often.
template <class Visit, class Enter>
void walk_surroundings(const Scene& scene, const Pose& centre, float reach, Traveller traveller,
                       std::span<Wedge> memory, Visit visit, Enter enter) {
  const int budget = static_cast<int>(memory.size()) * 16;
  const Pose origin = nudged_inside(scene.world, centre);
  BeamWalk walk(scene, traveller, detail::kQuarterLens, memory);
  for (const Vec2 turn : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
    detail::QuarterVisitor<Visit, Enter> visitor{visit, enter, reach, turn, centre.local_point(origin.position)};
    walk.run(origin.facing(left_of(turn)), {0, detail::kRaysPerQuarter}, budget, visitor);
  }
}

template <class Visit>
void walk_surroundings(const Scene& scene, const Pose& centre, float reach, Traveller traveller,
                       std::span<Wedge> memory, Visit visit) {
  walk_surroundings(scene, centre, reach, traveller, memory, visit, [](const Pose&) {});
}

/// Enough for a walk of a few metres.
using NearbyWedges = std::array<Wedge, 72>;

}  // namespace liminal
