#pragma once

#include "formats/doom/art.hpp"
#include "formats/doom/map.hpp"
#include "liminal/files.hpp"

namespace liminal::doom {

Plan import_map(const Wad& wad, const ReadOptions& options);

/// Makes triggers of the line specials that open the way. Line n of the plan is linedef n, its front on the right.
void import_specials(const Map& map, Plan& plan);

/// Adds decorations and items, but no monsters.
void import_things(const Map& map, Art& art, Plan& plan);

}  // namespace liminal::doom
