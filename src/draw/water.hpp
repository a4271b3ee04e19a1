// Water: the room is drawn again upside down, only where water shows, and laid over the floor with ripples.
#pragma once

#include "draw/kernels.hpp"

namespace liminal {

/// How the reflection is laid over one row of the screen.
struct Ripple {
  static constexpr int kMost = 8;  ///< pixels that it is moved by, either way

  int across = 0;  ///< in 1/65536 of a pixel
  int down = 0;
  float share = 0;  ///< of the light that is reflected
};

void find_ripples(const Projection& projection, float seconds, std::span<Ripple> rows);

/// The part of the upside-down view that a region's ripples can reach. `rows` has two for each column.
Region reflected_region(const Region& water, const Projection& projection, std::span<Row> rows);

/// `reflection` holds the upside-down view of `drawn`, and has a band to spare at each side.
void blend_water(const Target& target, const WaterSpan& span, const Target& reflection, const Region& drawn,
                 std::span<const Ripple> ripples);

}  // namespace liminal
