#pragma once

#include "liminal/player.hpp"

namespace liminal {

/// What the player did in one tick.
struct Deeds {
  std::span<const Index> faces;  ///< that were crossed
  Subject used;
};

/// Tries each rule once, in order.
void run_rules(const Scene& scene, const Movement& movement, Player& player, const Deeds& deeds, Audience* audience);

/// Whether a rule that may yet fire waits for this to be used.
bool is_awaited(const Scene& scene, Subject subject);

/// Moves the player, with whatever they carry.
void teleport(const Scene& scene, const Movement& movement, Player& player, const Pose& feet);

}  // namespace liminal
