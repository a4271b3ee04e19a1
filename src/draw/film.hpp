// Bloom, grain and brightness, on a finished picture.
#pragma once

#include <vector>

#include "core/beam.hpp"
#include "liminal/renderer.hpp"

namespace liminal {

/// The picture's highlights, in coarse cells with an empty border.
struct Glow {
  static constexpr int kChannels = 4;

  void fit(const Canvas& canvas);
  /// Blurs what `gather_glow` has left, into `pixels`.
  void spread();

  int cell = 0;  ///< pixels each way
  int pitch = 0;
  std::vector<std::uint16_t> amounts;
  std::vector<std::uint16_t> spare;
  std::vector<Pixel> pixels;
};

void gather_glow(const Canvas& canvas, Columns strip, Glow& glow);
void apply_film(const Canvas& canvas, Columns strip, const Film& film, const Glow& glow, std::uint32_t seed);

}  // namespace liminal
