// Pixels two at a time, in the halves of a 32-bit word, which nearly halves the work on a processor with no vectors.
#pragma once

#include "board/pack.hpp"

namespace liminal::board {

/// Two neighbouring pixels of a strip, the left one in the lower half.
using Pair [[gnu::may_alias]] = std::uint32_t;
using Half [[gnu::may_alias]] = std::uint16_t;

inline constexpr std::uint32_t kBothHalves = 0x10001;

/// Light that multiplies a texel, a byte for each channel with 128 for 1.
struct Gain {
  static constexpr std::uint32_t kUnitBits = 7;
  static constexpr std::uint32_t kMost = 255;

  std::uint32_t red_blue = 0;  ///< 0x00RR00BB
  std::uint32_t green = 0;

  [[nodiscard]] std::uint32_t red() const { return red_blue >> 16U; }
  [[nodiscard]] std::uint32_t blue() const { return red_blue & 0xFFU; }
  [[nodiscard]] bool exceeds(std::uint32_t most) const { return red() > most || green > most || blue() > most; }
  /// `share` has 128 for 1.
  [[nodiscard]] Gain times(std::uint32_t share) const {
    return {(red_blue * share + 64 * kBothHalves) >> kUnitBits & 0xFF00FFU, (green * share + 64) >> kUnitBits};
  }
};

/// The channels of a pair, in 15 bits each.
struct Channels {
  std::uint32_t red = 0;
  std::uint32_t green = 0;
  std::uint32_t blue = 0;

  /// With a 2x2 ordered dither added, without which RGB565 shows smooth light in bands.
  [[nodiscard]] Channels dithered(int row) const {
    const std::uint32_t eighths = (row & 1) == 0 ? 0x50001 : 0x30007;
    return {red + 128 * eighths, green + 64 * eighths, blue + 128 * eighths};
  }

  [[nodiscard]] Pair packed() const {
    return (red << 1U & 0xF800F800U) | (green >> 4U & 0x07E007E0U) | (blue >> 10U & 0x001F001FU);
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

/// The texels under a pair.
struct Texels {
  std::uint32_t left = 0;
  std::uint32_t right = 0;
};

enum class Mode : std::uint8_t {
  kPlain,
  kBright,  ///< channels may pass white, and are held at it
  kSeeThrough,
};

template <Mode kMode>
[[gnu::always_inline]] inline void put(Pair& to, const Picture& picture, Texels texels, Gain ramp, Channels haze) {
  const auto alpha = [&](std::uint32_t texel) { return picture.alphas[texel / Picture::kTexelStep]; };
  if (kMode == Mode::kSeeThrough && (alpha(texels.left) | alpha(texels.right)) == 0) return;
  const auto channel = [&](std::size_t index, std::uint32_t gain, std::uint32_t added) {
    const auto* const values = reinterpret_cast<const std::byte*>(picture.channels[index].data());
    const std::uint32_t both =
        reinterpret_cast<const Half*>(values + texels.left)[1] | *reinterpret_cast<const Pair*>(values + texels.right);
    const std::uint32_t lit = both * gain + added;
    const std::uint32_t over = lit & 0x8000 * kBothHalves;
    return kMode == Mode::kPlain ? lit : lit | (over - (over >> 15U));
  };
  const Pair pixels = Channels{channel(0, ramp.red_blue >> 24U, haze.red), channel(1, ramp.green >> 8U, haze.green),
                               channel(2, ramp.red_blue >> 8U & 0xFFU, haze.blue)}
                          .packed();
  if (kMode != Mode::kSeeThrough || (alpha(texels.left) & alpha(texels.right)) == Picture::kOpaque) {
    to = pixels;
  } else if (alpha(texels.left) == alpha(texels.right)) {
    to = mixed(to, pixels, alpha(texels.left));
  } else {
    to = (mixed(to, pixels, alpha(texels.left)) & 0xFFFFU) | (mixed(to, pixels, alpha(texels.right)) & 0xFFFF0000U);
  }
}

/// Pairs in a line, over which the light changes evenly.
struct Stretch {
  Pair* to = nullptr;
  int count = 0;
  Gain first;
  Gain last;
};

/// `source.next()` gives each pair's texels in turn, and `hazes` take turns. This loop is most of a frame.
template <Mode kMode, std::ptrdiff_t kStride, class Source>
[[gnu::always_inline]] inline void fill(const Stretch& stretch, const Picture& picture, Source& source,
                                        Channels even_haze, Channels odd_haze) {
  // The gains have eight bits of fraction here. A falling one borrows from its neighbour, and gives it back when added.
  const auto per_step = 256 / static_cast<std::uint32_t>((stretch.count + 1) / 2);
  const Gain step{(stretch.last.red_blue - stretch.first.red_blue) * per_step,
                  (stretch.last.green - stretch.first.green) * per_step};
  Gain ramp{(stretch.first.red_blue << 8U) + 128 * kBothHalves, (stretch.first.green << 8U) + 128};
  Pair* to = stretch.to;
  for (const Pair* const end = to + kStride * (stretch.count & ~1); to != end; to += 2 * kStride) {
    put<kMode>(to[0], picture, source.next(), ramp, even_haze);
    put<kMode>(to[kStride], picture, source.next(), ramp, odd_haze);
    ramp = {ramp.red_blue + step.red_blue, ramp.green + step.green};
  }
  if ((stretch.count & 1) != 0) put<kMode>(*to, picture, source.next(), ramp, even_haze);
}

/// The fraction of a number, in 16 bits. From 64 either way it is wrong, but there a texture is all one colour.
inline std::uint32_t fraction_bits(float repeats) { return std::bit_cast<std::uint32_t>(repeats + 192) & 0xFFFFU; }

/// One size of a picture.
struct Level {
  const std::uint8_t* texels;
  unsigned width_bits;
  unsigned height_bits;

  /// The size at which `density` texels of the largest become fewer than one.
  Level(const Picture& picture, const std::uint8_t* all_texels, float density) {
    const int exponent = static_cast<int>(std::bit_cast<std::uint32_t>(density) >> 23U & 0xFFU) - 126;
    const int level = std::min(std::max(exponent, 0), picture.last_level);
    texels = all_texels + picture.first_texels[static_cast<std::size_t>(level)];
    width_bits = static_cast<unsigned>(std::max(picture.width_bits - level, 1));
    height_bits = static_cast<unsigned>(std::max(picture.height_bits - level, 1));
  }
};

}  // namespace liminal::board
