// The stages of `compile`, in the order that it runs them.
#pragma once

#include "level/compiler/drawing.hpp"
#include "liminal/level.hpp"

namespace liminal::compiler {

/// Adds a material's texture with all its mip levels.
void add_texture(const Material& material, WorldArrays& arrays);

/// Adds a zone's cells, edges, faces and portal sides.
Zone add_zone(const Plan& plan, Index zone, const ZoneParts& parts, WorldArrays& arrays);

/// Works out each portal's transform from its sides.
void add_portals(const Plan& plan, WorldArrays& arrays);

/// Places things, and lists each in every cell that its picture can reach.
void add_things(const Plan& plan, Level& level);

}  // namespace liminal::compiler
