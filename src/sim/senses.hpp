// What the player can see and touch, and what light falls on. Rules ask these, so they use no setting and no kernel.
#pragma once

#include "liminal/player.hpp"

namespace liminal {

/// The distance to the nearest of a prop's images that is in plain view from the eye, if that is within `reach`.
float distance_to_prop(const Scene& scene, const Pose& eye, Index prop, float reach);

/// Whether the camera is aimed at a room, side, picture or prop within `reach`.
bool is_looked_at(const Scene& scene, const Camera& camera, Subject subject, float reach);

bool is_any_seen(const Scene& scene, const Pose& eye, std::span<const Subject> subjects);

/// The direct light that falls on the middle of a prop from one light, leaving flicker out of it.
float light_on(const Scene& scene, const Light& light, Index prop);

}  // namespace liminal
