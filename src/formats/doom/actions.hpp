// What line specials mean. Only those that open a way are kept, and none needs a key or a shot.
#pragma once

#include "formats/doom/map.hpp"

namespace liminal::doom {

inline constexpr float kTicsPerSecond = 35;

enum class Goal : std::uint8_t {
  kDoor,  // the first three move ceilings
  kHighestCeiling,
  kOwnCeiling,
  kLowestFloor,
  kHighestFloor,
  kNextFloor,
  kNextLowerFloor,
  kLowestCeiling,
  kOwnFloor,
  kStairs,
  kTeleport,
};

struct Action {
  Goal goal = Goal::kDoor;
  float offset = 0;  ///< in map units; for stairs, each step's rise
  float speed = 1;   ///< in map units a tic
  float wait = kInfinity;
  int tag = 0;
  int thing = 0;  ///< the id of a teleporter's destination, if it has one
  bool moves_back_sector = false;
  bool is_walked = false;

  friend auto operator<=>(const Action&, const Action&) = default;
};

std::optional<Action> action_of(const Map& map, const Linedef& line);

/// What a special with no action is counted as in the warning.
std::string feature_of(const Map& map, const Linedef& line);

}  // namespace liminal::doom
