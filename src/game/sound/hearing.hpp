// How sound gets to the listener: by the shortest way round corners and through portals, which is the way that it seems
// to come from. It is Dijkstra's search over the corners that hide something, found by the beam walk.
#pragma once

#include <optional>
#include <vector>

#include "core/surroundings.hpp"

namespace liminal {

/// In the listener's frame and metres.
struct Arriving {
  Vec2 from;  ///< unit length
  float distance = 0;
  float bend = 0;  ///< degrees turned on the way
};

class Hearing {
 public:
  /// It goes round no more than the nearest `most_corners`.
  Hearing(const World& world, std::size_t most_corners);

  /// Starts to find the ways to the listener from everywhere within `reach`.
  void begin(const Scene& scene, const Pose& listener, float reach);
  /// Goes round some more corners. Returns whether the search is over.
  bool go_on(const Scene& scene, std::size_t corners = SIZE_MAX);
  /// Whether it ended for want of corners, and so has missed what is far.
  [[nodiscard]] bool is_cut_short() const { return !waiting_.empty(); }

  /// As far as has been found. Nothing if there is no way.
  [[nodiscard]] std::optional<Arriving> from(const Pose& source) const;
  [[nodiscard]] std::span<const Index> cells() const { return cells_; }

  /// Of what is in plain view of the listener.
  [[nodiscard]] float floor_area() const { return floor_area_; }

 private:
  /// The listener, or a corner that sound bends round. Its pose has the listener's frame.
  struct Relay {
    Pose pose;
    Arriving way;
    Vec2 heading;  ///< outwards, on arriving here
    Index cell;    ///< with `corner`, what tells it from others
    Vec2 corner;
  };

  /// Part of a cell that is in plain view of a relay: between the directions to two points.
  struct Earshot {
    Pose relay_there;
    Vec2 left;
    Vec2 right;
    Index relay;
    Index next;  ///< in the same cell
  };

  /// Where some of a relay's view ends.
  struct Limit {
    float bearing;
    Vec2 left;
    Vec2 right;
    Pose relay_there;
    bool is_wall;
  };

  [[nodiscard]] static Arriving extended(const Relay& relay, Vec2 leg);
  void look_round(const Scene& scene, Index relay, float reach);
  void add_corner(const Scene& scene, const Relay& relay, const Limit& wall, float side, float reach);

  std::size_t most_corners_;
  float reach_ = 0;
  std::vector<Relay> relays_;
  std::vector<Relay> waiting_;
  std::vector<Earshot> earshots_;
  std::vector<Limit> limits_;
  std::vector<Index> first_earshots_;  // for each cell
  std::vector<Index> cells_;
  std::array<Wedge, 192> wedges_;
  float floor_area_ = 0;
};

}  // namespace liminal
