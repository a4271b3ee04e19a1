#pragma once

#include "formats/doom/art.hpp"
#include "formats/doom/map.hpp"
#include "liminal/files.hpp"

namespace liminal::doom {

Plan import_map(const Wad& wad, const ReadOptions& options);

// In these two, line n of the plan is linedef n with its front on the right. They add to `Map::left_out`.

/// Clears the specials that it has used.
void import_portals(Map& map, Plan& plan);
/// Makes triggers of the line specials that open the way.
void import_specials(Map& map, Plan& plan);

/// Adds decorations and items, but no monsters.
void import_things(const Map& map, Art& art, Plan& plan);

}  // namespace liminal::doom
