// Cells by their shape and coordinates. This is for loading only: in play, rooms overlap and a place is carried along.
#pragma once

#include "liminal/level.hpp"

namespace liminal {

/// Builds `Zone::boxes`. It works best when neighbouring cells have neighbouring numbers.
std::vector<Zone::Box> index_cells(const World& world, Slice cells);

/// A cell of the zone that holds the point, its edges included, or `kNone`.
Index find_cell(const World& world, const Zone& zone, Vec2 point);

double area_of(const World& world, Index cell);
Vec2 centre_of(const World& world, Index cell);

}  // namespace liminal
