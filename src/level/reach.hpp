#pragma once

#include <vector>

#include "liminal/level.hpp"

namespace liminal {

/// For each room, whether a body can get into it from the start by stepping, jumping, crouching, dropping, using doors
/// and lifts, and changing size in portals.
std::vector<bool> reachable_rooms(const Level& level);

}  // namespace liminal
