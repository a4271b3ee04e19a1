// Where a body can go, with every door and lift at its most helpful.
#pragma once

#include <map>
#include <vector>

#include "core/crossing.hpp"
#include "level/height_ranges.hpp"
#include "liminal/route.hpp"

namespace liminal::routes {

/// Clearances are judged this leniently, so that a gap of exactly the body's width lets it through.
inline constexpr float kSlack = 1e-3F;

/// Sizes this close count as one, so that laps through a slightly scaling portal come to an end.
int size_class(float scale);

/// What an opening asks of a body, in the metres of the near cell.
struct Gap {
  float climb = 0;
  float headroom = 0;
};

/// A point that a shortest way may bend round.
struct Corner {
  Vec2 first_wall;  ///< the directions of what bounds the floor round it, anticlockwise; zero if it can be crossed
  Vec2 last_wall;
  bool ends_portal = false;
};

class Terrain final : public Gatekeeper {
 public:
  Terrain(const Scene& scene, const Movement& movement, Doors doors = Doors::kUsable);

  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] const World& world() const { return scene_.world; }
  [[nodiscard]] const Movement& movement() const { return movement_; }
  /// By a step or a jump.
  [[nodiscard]] float highest_climb() const { return highest_climb_; }

  [[nodiscard]] Gap gap_between(Index near_cell, Index far_cell, const Portal* portal) const;
  [[nodiscard]] bool can_pass(Index near_cell, Index far_cell, float scale, const Portal* portal) const;
  /// Where crossing the edge, or with `or_using` also using it, moves a body to. Null for most edges.
  [[nodiscard]] const Pose* teleport_at(const Edge& edge, bool or_using) const;
  bool admits(const Threshold& threshold) override;
  [[nodiscard]] bool has_room(const Pose& place) const;
  /// Whether nothing is within `reach`, other than walls and pillars' centres that are within `own`.
  [[nodiscard]] bool is_clear(const Pose& place, float reach, float own) const;

  /// Calls `visit(sprite, centre, radius)` for the pillars that stay put in the pose's cell, in the pose's frame.
  void for_each_post(const Pose& pose, auto visit) const {
    for (const Sprite& sprite : world().cells[pose.cell].sprites.of(world().sprites)) {
      const Thing& thing = world().things[sprite.thing];
      if (thing.shape == Shape::kPillar)
        visit(sprite, pose.local_point(sprite.pose.position), thing.size.x / 2 * sprite.pose.scale / pose.scale);
    }
  }

  /// The number of the corner at the start of an edge, for a body of some size, or `kNone` if no way bends there.
  Index corner_at(Index cell, Index edge, float scale);
  /// Pillars are numbered along with corners.
  Index corner_of(const Sprite& pillar, float scale);
  [[nodiscard]] const Corner& corner(Index index) const { return corners_[index]; }

 private:
  struct Spoke {
    Index cell;
    Index edge;  ///< that starts at the vertex
  };

  [[nodiscard]] Index step(Spoke spoke, int by) const;
  [[nodiscard]] std::optional<Spoke> across(Spoke spoke, Index edge, float scale) const;
  [[nodiscard]] Vec2 wall_along(Spoke spoke, int by, float scale) const;

  const Scene& scene_;
  Movement movement_;
  float highest_climb_;
  std::vector<HeightRange> ranges_;
  std::vector<Corner> corners_;
  std::map<int, std::vector<Index>> corners_by_edge_;  // for each size class
  std::map<std::tuple<Index, float, float, int>, Index> pillar_corners_;
};

}  // namespace liminal::routes
