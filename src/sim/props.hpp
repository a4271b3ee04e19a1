// Things that move, and lights that change.
#pragma once

#include "liminal/player.hpp"

namespace liminal {

/// Sets the props that move by themselves, and the lights that flicker, to `share` of the way through a tick.
/// They depend only on the time. Call `follow_props` afterwards.
void roam(const Scene& scene, std::uint32_t ticks, float share, bool steady = false);

}  // namespace liminal
