#pragma once

#include "liminal/player.hpp"

namespace liminal {

/// The caption of a figure's steps, which is not among any level's texts.
inline constexpr Index kFootsteps = kNone - 1;

/// Takes each figure a step along its shortest way to the player, if one is due and neither end of it can be seen.
/// The audience is told of the footfall. Routes need the heap, which is why this is not part of `tick`.
void move_figures(const Scene& scene, const Movement& movement, const Player& player, Audience& audience);

}  // namespace liminal
