// What can be seen from a corner: enough both to find the next corners and to prove the way to them clear. The band
// that a body sweeps is convex and touches the corner, so if anything juts into it, something that is seen does.
#pragma once

#include <functional>

#include "core/beam.hpp"
#include "level/routes/terrain.hpp"

namespace liminal::routes {

/// In the frame of the corner that it is seen from, like all that follows.
struct Landmark {
  Vec2 centre;
  float radius = 0;
  Index corner = kNone;
  Pose frame;  ///< in the coordinates of the landmark's cell
};

struct Barrier {
  Vec2 from;
  Vec2 to;
  float radius = 0;
};

struct Teleporter {
  Vec2 from;
  Vec2 to;
  const Pose* destination;
};

class Outlook {
 public:
  static constexpr int kSectors = 3;

  explicit Outlook(Terrain& terrain);

  /// Looks from `eye`, which is at `offset` in the corner's frame and faces the same way. The sectors go anticlockwise
  /// from a little short of local x, and each is looked into as far as its reach.
  void survey(const Pose& eye, Vec2 offset, const std::array<float, kSectors>& reaches);

  /// Whether a body of some radius can go from a point along a unit vector. It is known to fit where it starts.
  [[nodiscard]] bool is_clear(Vec2 start, Vec2 heading, float distance, float radius) const;

  /// The point that is wanted in a pose's cell, if it is in sight.
  std::function<std::optional<Vec2>(const Pose&)> target_in;

  /// Whether it looks only a short way among cells with no target. That keeps exploring an open level linear.
  bool is_short_sighted = false;

  std::vector<Landmark> landmarks;
  std::vector<Landmark> targets;
  std::vector<Barrier> barriers;
  std::vector<Teleporter> teleporters;

  // For the beam walk.
  void enter(const Wedge& wedge);
  void leave(const Wedge& wedge, const Exit& exit, auto pass);

 private:
  [[nodiscard]] Vec2 in_frame(Vec2 local) const { return offset_ + rotated(local, turn_); }
  void add_landmark(const Landmark& landmark, bool is_solid);

  Terrain& terrain_;
  std::vector<Wedge> memory_;
  Vec2 offset_;
  Vec2 turn_;  // from the sector's frame to the corner's
  float reach_ = 0;
  int crossings_ = 0;
};

}  // namespace liminal::routes
