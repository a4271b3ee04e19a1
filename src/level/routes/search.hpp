// Dijkstra's search over the tangents between corners. A shortest way for a round body is straight lines, and arcs
// round corners and pillars. Each is worked out in the frame of the corner that it leaves, so portals need no care.
#pragma once

#include <queue>
#include <unordered_set>

#include "level/routes/dead_ends.hpp"
#include "level/routes/outlook.hpp"

namespace liminal::routes {

/// The end of a tangent.
struct Approach {
  Pose pose;  ///< it faces onwards, and is mirrored or not so that the corner is on its left
  double cost = 0;
  Index corner = kNone;  ///< none at a place from which any way is open
  float radius = 0;      ///< of the corner: zero unless it is a pillar
  Vec2 bearing;          ///< of the body from the corner, in the corner's coordinates
  bool clockwise = false;

  Index before = kNone;
  float turn = 0;  ///< degrees round the corner before
  float run = 0;   ///< and then straight on
  bool teleported = false;
};

class Search {
 public:
  explicit Search(Terrain& terrain);

  /// The arrivals along the shortest way, first to last. None if there is no way.
  std::vector<Approach> shortest(const Pose& from, const Pose& to);

  /// Given the cells crossed so far, it says how many openings each cell is from one that is still sought, or nothing
  /// if none is.
  using Guide = std::function<std::vector<Index>(const std::vector<bool>& crossed)>;

  /// For each cell, whether some way from any of the starts has crossed it by the time that the guide is content.
  std::vector<bool> explore(std::span<const Pose> starts, const Guide& guide);

  /// Everywhere that the search has come to.
  [[nodiscard]] std::span<const Approach> arrivals() const { return arrivals_; }

  /// The radius that clearances are tested with. It is never zero, so that touching and crossing differ.
  [[nodiscard]] float radius() const { return radius_; }

 private:
  /// One arrival that has been gone on from, and how far back and on the body could roll from there.
  struct Visit {
    Vec2 bearing;
    double cost;
    float back;
    float on;
    Index earlier;
  };

  struct Tangent {
    const Landmark* landmark;
    float side;  ///< 1 to have it on the left, -1 on the right, 0 to go to its centre
    Vec2 heading;
    float run;
    float turn;
  };

  void begin(std::span<const Pose> starts);
  void step();
  [[nodiscard]] bool is_at_frontier(Index cell) const;
  [[nodiscard]] double rank_of(const Approach& arrival);
  void push(const Approach& arrival);
  Index& last_visit(const Approach& arrival);
  [[nodiscard]] bool is_outdone(const Approach& arrival) { return is_outdone(arrival, goal_.has_value()); }
  [[nodiscard]] bool is_outdone(const Approach& arrival, bool may_roll_back);
  void expand(Index index);
  void look_round();
  void add_tangent(const Landmark& landmark, float side);
  [[nodiscard]] Approach arrival_by(const Tangent& tangent) const;
  bool follow(const Tangent& tangent, Approach& arrival);
  bool is_beside_its_corner(const Approach& arrival);
  void try_landmarks();
  void try_targets();
  void try_teleporters();

  Terrain& terrain_;
  float radius_;
  Outlook outlook_;
  std::optional<DeadEnds> dead_ends_;
  std::optional<Pose> goal_;
  bool is_flat_ = false;  // there are no portals, so a straight line bounds the rest of the way
  std::vector<bool> crossed_;
  std::vector<Index> remoteness_;              // as the guide last gave it
  std::unordered_set<std::uint64_t> centred_;  // cells whose centres have been reached, at each size
  std::vector<Approach> arrivals_;
  std::priority_queue<std::pair<double, Index>, std::vector<std::pair<double, Index>>, std::greater<>> open_;
  std::vector<Visit> visits_;
  std::vector<Index> last_visits_;  // for each corner and way round it
  std::map<const Pose*, double> teleport_costs_;
  std::optional<Approach> best_;

  // Of the arrival that is being gone on from. In its corner's frame the body is at (orbit_, 0), heading along y.
  Index here_index_ = 0;
  Approach here_;
  float orbit_ = 0;
  Visit freedom_{};
  std::vector<Tangent> tangents_;
};

/// Takes a pose `degrees` round a centre that is `orbit` to its left. Returns whether nothing stopped it.
bool roll(const Scene& scene, Pose& pose, float orbit, float degrees, Gatekeeper& gate);

}  // namespace liminal::routes
