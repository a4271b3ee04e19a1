// Pixels two at a time, in the halves of a 32-bit word, which nearly halves the work on a processor with no vectors.
#pragma once

#include "board/pack.hpp"

namespace liminal::board {

/// Two neighbouring pixels of a strip, the left one in the lower half.
using Pair [[gnu::may_alias]] = std::uint32_t;
using Half [[gnu::may_alias]] = std::uint16_t;

inline constexpr std::uint32_t kBothHalves = 0x10001;

/// A 2x2 ordered dither, without which RGB565 shows smooth light in bands: eighths of a level, for a pair in a row.
constexpr std::uint32_t dither_of(int row) { return (row & 1) == 0 ? 0x50001 : 0x30007; }

/// What multiplies a texel. It is less than 2.
struct Gain {
  static constexpr int kOne = 1 << 15;

  int red;
  int green;
  int blue;
};

/// The channels of a pair, in 15 bits each.
struct Channels {
  std::uint32_t red = 0;
  std::uint32_t green = 0;
  std::uint32_t blue = 0;

  [[nodiscard]] Channels dithered(int row) const {
    const std::uint32_t eighths = dither_of(row);
    return {red + 128 * eighths, green + 64 * eighths, blue + 128 * eighths};
  }

  /// `red_shift` is 0 for a red of 16 bits.
  [[nodiscard]] Pair packed(unsigned red_shift = 1) const {
    return (red << red_shift & 0xF800F800U) | (green >> 4U & 0x07E007E0U) | (blue >> 10U & 0x001F001FU);
  }
};

/// `front` over `back`, by a share of `Picture::kOpaque`. Every other field is blended at once, with room between.
inline Pair mixed(Pair back, Pair front, std::uint32_t share) {
  const auto fields = [&](unsigned shift, std::uint32_t mask, std::uint32_t half) {
    return (back >> shift & mask) * (Picture::kOpaque - share) + (front >> shift & mask) * share + half;
  };
  return (fields(0, 0x07E0F81FU, 0x02008010U) >> 5U & 0x07E0F81FU) |
         (fields(5, 0x07C0F83FU, 0x04008010U) & 0xF81F07E0U);
}

/// The fraction of a number, in 16 bits. From 64 either way it is wrong, but there a texture is all one colour.
inline std::uint32_t fraction_bits(float repeats) { return std::bit_cast<std::uint32_t>(repeats + 192) & 0xFFFFU; }

/// One size of a picture.
struct Mip {
  const std::uint8_t* texels;
  unsigned width_bits;
  unsigned height_bits;

  /// The number of the size at which `density` texels of the largest become fewer than one.
  static int level_for(const Picture& picture, float density) {
    const int exponent = static_cast<int>(std::bit_cast<std::uint32_t>(density) >> 23U & 0xFFU) - 126;
    return std::min(std::max(exponent, 0), picture.last_level);
  }

  Mip(const Picture& picture, const std::uint8_t* all_texels, int level)
      : texels(all_texels + picture.first_texels[static_cast<std::size_t>(level)]),
        width_bits(static_cast<unsigned>(std::max(picture.width_bits - level, 1))),
        height_bits(static_cast<unsigned>(std::max(picture.height_bits - level, 1))) {}
};

}  // namespace liminal::board
