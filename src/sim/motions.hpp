// Doors, lifts and other moving floors and ceilings.
#pragma once

#include "liminal/body.hpp"

namespace liminal {

/// Starts each of the trigger's motions whose floor or ceiling is at rest.
void start_motions(const Scene& scene, const Trigger& trigger);

/// Starts a motion, and calls off any other of the same floor or ceiling.
void force_motion(const Scene& scene, Index motion);

/// Moves everything that is under way. Nothing is let crush the body: a door that meets it opens again.
/// Returns how far the body was carried up, in its own frame.
float advance_motions(const Scene& scene, const Movement& movement, Body& body, float seconds);

}  // namespace liminal
