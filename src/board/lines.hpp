// The loops that turn texels into pixels, which are most of a frame. A source's `next()` gives each pair's texels.
#pragma once

#include "board/pairs.hpp"

namespace liminal::board {

struct Texels {
  std::uint32_t left;
  std::uint32_t right;
};

/// Pairs down a wall or along a floor. They are cut into stretches, over each of which the gain changes evenly.
struct Line {
  static constexpr int kMostStretches = 16;

  /// A stretch as `fill_shades` takes it.
  struct Shades {
    std::uint32_t coarse;
    std::uint32_t base;
    std::uint32_t step;
    int steps;
  };

  Pair* to;
  int row;  ///< of the first
  int count;
  int stretches;
  std::array<Gain, kMostStretches + 1> gains;
  Channels haze;
  bool is_bright;          ///< a channel may pass white
  const Palette* palette;  ///< none for shades of one colour
  int mean_shade;
  std::array<Shades, kMostStretches> shades;
  int prepared_count;  ///< that `shades` are for; zero once the gains have changed

  /// The pairs in each stretch but the last, which is an even number.
  [[nodiscard]] int length() const { return count / stretches & ~1; }

  /// The gain changes once for every two pairs.
  [[nodiscard]] int steps_in(int stretch) const {
    return (stretch + 1 < stretches ? length() : count - stretch * length()) / 2;
  }
};

/// Each is a loop of its own, with no branch inside that it can do without.
struct Style {
  bool has_palette = false;
  bool is_bright = false;
  bool is_see_through = false;
};

template <Style kStyle>
[[gnu::always_inline]] inline void put(Pair& to, const Palette* palette, Texels texels, Gain gain, Channels haze) {
  const auto alpha = [&](std::uint32_t texel) { return palette->alphas[texel / Picture::kTexelStep]; };
  if (kStyle.is_see_through && (alpha(texels.left) | alpha(texels.right)) == 0) return;
  const auto channel = [&](std::size_t index, int amount, std::uint32_t added) {
    std::uint32_t both = (texels.left | texels.right << 16U) * Picture::kShadeStep;
    if constexpr (kStyle.has_palette) {
      const auto* const entries = reinterpret_cast<const std::byte*>(palette);
      both = reinterpret_cast<const Half*>(entries + texels.left)[2 * Picture::kColours * index + 1] |
             reinterpret_cast<const Pair*>(entries + texels.right)[Picture::kColours * index];
    }
    const std::uint32_t lit = both * static_cast<std::uint32_t>(amount) + added;
    const std::uint32_t over = lit & 0x8000 * kBothHalves;
    return kStyle.is_bright ? lit | (over - (over >> 15U)) : lit;
  };
  // A red that needs no room to pass white is worked out just where it belongs.
  constexpr unsigned kRedShift = kStyle.is_bright ? 1 : 0;
  const Pair pixels = Channels{channel(0, gain.red >> (7 + kRedShift), haze.red << (1 - kRedShift)),
                               channel(1, gain.green >> 8, haze.green), channel(2, gain.blue >> 8, haze.blue)}
                          .packed(kRedShift);
  if (!kStyle.is_see_through || (alpha(texels.left) & alpha(texels.right)) == Picture::kOpaque) {
    to = pixels;
  } else {
    to = (mixed(to, pixels, alpha(texels.left)) & 0xFFFFU) | (mixed(to, pixels, alpha(texels.right)) & 0xFFFF0000U);
  }
}

/// It multiplies each channel of a pair at once.
template <Style kStyle, class Source>
[[gnu::noinline]] void fill_by_channel(const Line& line, const Source& start) {
  constexpr std::ptrdiff_t kStride = Source::kStride;
  Source source = start;
  const Palette* const palette = line.palette;
  const Channels even = line.haze.dithered(line.row);
  const Channels odd = kStride == 1 ? even : line.haze.dithered(line.row + 1);
  Pair* to = line.to;
  Gain gain{};
  for (int stretch = 0; stretch < line.stretches; ++stretch) {
    const int steps = line.steps_in(stretch);
    const Gain* const ends = line.gains.data() + stretch;
    gain = ends[0];
    if (steps == 0) break;
    const Gain step{(ends[1].red - gain.red) / steps, (ends[1].green - gain.green) / steps,
                    (ends[1].blue - gain.blue) / steps};
    for (const Pair* const end = to + 2 * kStride * steps; to != end; to += 2 * kStride) {
      put<kStyle>(to[0], palette, source.next(), gain, even);
      put<kStyle>(to[kStride], palette, source.next(), gain, odd);
      gain = {gain.red + step.red, gain.green + step.green, gain.blue + step.blue};
    }
  }
  if ((line.count & 1) != 0) put<kStyle>(*to, palette, source.next(), gain, even);
}

/// All of one pixel in a word: green and red in 11 bits each, and then blue in 10.
constexpr std::uint32_t spread(int red, int green, int blue) {
  return (static_cast<std::uint32_t>(green) << 21U) + (static_cast<std::uint32_t>(red) << 10U) +
         static_cast<std::uint32_t>(blue);
}

/// One multiplication lights a whole pixel. That leaves only five bits for the gain, so the mean shade is lit apart and
/// finely, and the coarse gain serves just for a texel's difference from it.
inline void prepare_shades(Line& line) {
  const int mean = line.mean_shade;
  const std::uint32_t haze = spread(static_cast<int>(line.haze.red >> 20U), static_cast<int>(line.haze.green >> 20U),
                                    static_cast<int>(line.haze.blue >> 21U));
  for (int stretch = 0; stretch < line.stretches; ++stretch) {
    const Gain first = line.gains.data()[stretch];
    const Gain last = line.gains.data()[stretch + 1];
    auto& [coarse, base, step, steps] = line.shades.data()[stretch];
    // The lesser gain, so that no texel takes a channel below zero.
    coarse = spread(std::min(first.red, last.red) >> 10, std::min(first.green, last.green) >> 10,
                    std::min(first.blue, last.blue) >> 11);
    base = haze + spread(first.red * mean >> 10, first.green * mean >> 10, first.blue * mean >> 11) -
           coarse * static_cast<std::uint32_t>(mean);
    steps = line.steps_in(stretch);
    const int whole = std::max(steps, 1) << 10;
    step = spread((last.red - first.red) * mean / whole, (last.green - first.green) * mean / whole,
                  (last.blue - first.blue) * mean / (2 * whole));
  }
  line.prepared_count = line.count;
}

template <class Source>
[[gnu::always_inline]] inline void fill_shades(const Line& line, Source source) {
  constexpr std::ptrdiff_t kStride = 2 * Source::kStride;
  constexpr auto kDither = [](int row) {
    return Texels{(dither_of(row) & 7U) * spread(8, 4, 4), (dither_of(row) >> 16U) * spread(8, 4, 4)};
  };
  static constexpr std::array kDithers{kDither(0), kDither(1), kDither(2)};
  // Multiplying by it adds a word shifted down by 5 and by 21. Were it a constant, the compiler would do just that.
  static const volatile std::uint32_t kJoiner = 0x08000800;
  const std::uint32_t joiner = kJoiner;
  const Texels even = kDithers.data()[line.row & 1];
  const Texels odd = kStride == 2 ? even : kDithers.data()[(line.row & 1) + 1];
  auto* to = reinterpret_cast<Half*>(line.to);
  Line::Shades now{};
  const auto put_pair = [&](Half* pixels, Texels added) {
    const auto joined = [&](std::uint32_t pixel) {
      return static_cast<std::uint16_t>(std::uint64_t{pixel & 0xFC1F03E0U} * joiner >> 32U);
    };
    const Texels texels = source.next();
    pixels[0] = joined(texels.left * now.coarse + (now.base + added.left));
    pixels[1] = joined(texels.right * now.coarse + (now.base + added.right));
  };
  for (const Line::Shades& stretch : std::span(line.shades.data(), static_cast<std::size_t>(line.stretches))) {
    now = stretch;
    for (const Half* const end = to + 2 * kStride * now.steps; to != end; to += 2 * kStride, now.base += now.step) {
      put_pair(to, even);
      put_pair(to + kStride, odd);
    }
  }
  if ((line.count & 1) != 0) put_pair(to, even);
}

[[gnu::always_inline]] inline void fill(Line& line, const auto& source) {
  if (line.palette != nullptr)
    return line.is_bright ? fill_by_channel<Style{true, true}>(line, source)
                          : fill_by_channel<Style{true, false}>(line, source);
  if (line.is_bright) return fill_by_channel<Style{false, true}>(line, source);
  if (line.prepared_count != line.count) prepare_shades(line);
  fill_shades(line, source);
}

}  // namespace liminal::board
