#pragma once

#include <vector>

#include "liminal/level.hpp"

namespace liminal {

/// A level's zones laid side by side on one sheet, north up. The first stays where it is.
struct Spread {
  explicit Spread(const Level& level);

  std::vector<Vec2> shifts;      ///< for each zone, from its cells' coordinates to the sheet's
  std::vector<Zone::Box> boxes;  ///< of each zone, on the sheet
  Zone::Box whole;
};

/// A bright colour for the portal between two sides, the same from either end.
Colour portal_colour(Index side, Index other);

}  // namespace liminal
