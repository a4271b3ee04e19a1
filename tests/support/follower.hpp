#pragma once

#include "liminal/route.hpp"
#include "support/fixture.hpp"

namespace liminal::test {

/// Steers a player to a place with ordinary commands, jumping, ducking and opening doors when it is held up. Returns
/// whether it got there in a fair time.
bool follow_route(const Fixture& fixture, Player& player, const Pose& goal);

}  // namespace liminal::test
