// Shortest ways through portals.
#pragma once

#include <optional>
#include <vector>

#include "liminal/body.hpp"

namespace liminal {

struct Waypoint {
  Pose pose;             ///< it faces the next waypoint
  float distance = 0;    ///< from the start, in the traveller's own metres
  bool crossed = false;  ///< a portal or teleporter leads here from the waypoint before, in no distance
};

struct Route {
  double length = 0;  ///< in the traveller's own metres, so ground that it covers when twice the size counts half
  /// Where the route bends round a corner they lie a little outside the curve, so that the straight lines are clear.
  std::vector<Waypoint> waypoints;
};

enum class Doors : std::uint8_t { kUsable, kAsTheyStand };

/// The shortest way for a body to walk, jump and crouch from one place to another, if it fits at both and there is a
/// way. Moving pillars count as absent. Portals lead where `scene` says they do now.
std::optional<Route> find_route(const Scene& scene, const Movement& movement, const Pose& from, const Pose& to,
                                Doors doors = Doors::kUsable);

/// Whether a body has room to stand with its centre at a place.
bool has_room(const Scene& scene, const Movement& movement, const Pose& place);

}  // namespace liminal
