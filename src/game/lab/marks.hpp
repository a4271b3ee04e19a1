// What the lab draws over the lit floors.
#pragma once

#include "game/lab/field.hpp"

namespace liminal::lab {

/// The radius at which a light is drawn and can be grabbed, in pixels.
float disc_of(const Light& light, const Viewport& viewport);

/// A fan from each light. Each ray stops at what it hits, and goes on through portals and mirrors.
void draw_rays(const Outlook& outlook, const Canvas& canvas, int count);

/// Walls, portals, circles and lights.
void draw_marks(const Outlook& outlook, const Canvas& canvas);

}  // namespace liminal::lab
