#pragma once

#include <functional>

#include "liminal/route.hpp"
#include "support/fixture.hpp"

namespace liminal::test {

/// A player who is moved by commands alone.
struct Puppet {
  Scene scene;
  const Movement& movement;
  const Player& player;
  /// Runs a tick. Returns false once there is no use in going on.
  std::function<bool(const Command&)> act;
  Doors doors = Doors::kUsable;
};

/// Steers a player to a place with ordinary commands, jumping, ducking and opening doors when it is held up. Returns
/// whether it got there in a fair time.
bool follow_route(const Puppet& puppet, const Pose& goal);
bool follow_route(const Fixture& fixture, Player& player, const Pose& goal);

}  // namespace liminal::test
