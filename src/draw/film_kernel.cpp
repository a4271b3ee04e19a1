#include "draw/film.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/film_kernel.cpp"
#include <hwy/foreach_target.h>

#include <numeric>

#include "core/random.hpp"
#include "draw/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace liminal::HWY_NAMESPACE {
namespace {

constexpr Pixel kGrey = 0x010101;
constexpr Pixel kDimmestHighlight = 190;
constexpr Pixel kGrain = 3;  // levels either way
constexpr std::uint32_t kGrainPeriod = 4096;

constexpr auto kNoise = [] {
  std::array<Pixel, kGrainPeriod + kStripWidth> noise{};
  Random random(1);
  for (Pixel& grey : noise) grey = kGrey * (random.below(kGrain + 1) + random.below(kGrain + 1));
  return noise;
}();

struct alignas(64) StripRow : std::array<Pixel, kStripWidth> {};

HWY_INLINE Pixels plus(Pixels a, Pixels b) {
  return hn::BitCast(kPixels, hn::SaturatedAdd(hn::BitCast(kBytes, a), hn::BitCast(kBytes, b)));
}

HWY_INLINE Pixels minus(Pixels a, Pixel b) {
  return hn::BitCast(kPixels, hn::SaturatedSub(hn::BitCast(kBytes, a), hn::BitCast(kBytes, hn::Set(kPixels, b))));
}

// Calls `change(pixels, offset)` for each vector of a strip's row, the last of which may be cut short.
template <bool kStore>
HWY_INLINE void for_each_vector(const Canvas& canvas, Columns strip, int y, auto change) {
  // Rows of a strip are too far apart for the processor to see what is coming.
  constexpr int kRowsAhead = 4;
  auto* const row = canvas.row(y) + strip.left;
  const int count = strip.count();
  for (int i = 0; i < count && y + kRowsAhead < canvas.height; i += kBandWidth)
    hwy::Prefetch(row + kRowsAhead * canvas.stride + i);
  int i = 0;
  for (; i + kLanes <= count; i += kLanes) {
    const Pixels changed = change(hn::LoadU(kPixels, row + i), i);
    if constexpr (kStore) hn::StoreU(changed, kPixels, row + i);
  }
  if (i == count) return;
  const auto rest = static_cast<std::size_t>(count - i);
  const Pixels changed = change(hn::LoadN(kPixels, row + i, rest), i);
  if constexpr (kStore) hn::StoreN(changed, kPixels, row + i, rest);
}

HWY_FLATTEN void gather_glow(const Canvas& canvas, Columns strip, Glow& glow) {
  const Pixels low = hn::Set(kPixels, 0xFF00FF);
  const int samples = glow.cell * glow.cell / 2;
  for (int top = 0; top < canvas.height; top += glow.cell) {
    StripRow blue_red{};
    StripRow green{};
    for (int y = top; y < std::min(top + glow.cell, canvas.height); y += 2) {
      for_each_vector<false>(canvas, strip, y, [&](Pixels pixels, int i) HWY_ATTR {
        const Pixels over = minus(pixels, 0xFF000000 | kGrey * kDimmestHighlight);
        hn::Store(hn::Load(kPixels, blue_red.data() + i) + (over & low), kPixels, blue_red.data() + i);
        hn::Store(hn::Load(kPixels, green.data() + i) + (hn::ShiftRight<8>(over) & low), kPixels, green.data() + i);
        return pixels;
      });
    }
    std::uint16_t* to = glow.amounts.data() + ((top / glow.cell + 1) * glow.pitch + strip.left / glow.cell + 1) *
                                                  std::ptrdiff_t{Glow::kChannels};
    for (int left = 0; left < strip.count(); left += glow.cell, to += Glow::kChannels) {
      const Pixel both = std::accumulate(blue_red.begin() + left, blue_red.begin() + left + glow.cell, Pixel{0});
      const Pixel one = std::accumulate(green.begin() + left, green.begin() + left + glow.cell, Pixel{0});
      const auto mean = [&](Pixel sum) {
        return static_cast<std::uint16_t>((sum & 0xFFFF) * static_cast<Pixel>(128 / samples));
      };
      to[0] = mean(both);
      to[1] = mean(one);
      to[2] = mean(both >> 16U);
    }
  }
}

// One row of cells, stretched over a strip.
HWY_INLINE StripRow stretched(const Glow& glow, int row, Columns strip) {
  StripRow pixels;
  const Pixel* cells = glow.pixels.data() + std::ptrdiff_t{row} * glow.pitch;
  for (int i = 0; i < strip.count(); i += kLanes) {
    const Ints column = hn::Min(hn::Iota(kInts, strip.left + i), ints(strip.right - 1));
    const Ints place = (column + column + ints(glow.cell + 1)) * ints(kOneTexel / glow.cell / 2);
    const Ints cell = hn::ShiftRight<kFractionBits>(place);
    hn::Store(mix(hn::GatherIndex(kPixels, cells, cell), hn::GatherIndex(kPixels, cells + 1, cell), place), kPixels,
              pixels.data() + i);
  }
  return pixels;
}

// x + brightness * x * (1 - x), times the exposure.
HWY_INLINE Pixels graded(Pixels pixels, Channels brightness, Channels exposure) {
  const auto channel = [&](Channels value) HWY_ATTR {
    const auto as_signed = [](Channels channels) HWY_ATTR { return hn::BitCast(kSignedChannels, channels); };
    const auto middle = hn::MulFixedPoint15(as_signed(value), as_signed(hn::Set(kChannels, 255 << kWideShift) - value));
    const Channels lifted = value + hn::BitCast(kChannels, hn::MulFixedPoint15(middle, as_signed(brightness)));
    return hn::MulHigh(lifted, exposure);
  };
  const Wide wide = widen(pixels);
  return narrow({channel(wide.blue_red), channel(wide.green_alpha)}) | hn::Set(kPixels, 0xFF000000);
}

HWY_FLATTEN void apply_film(const Canvas& canvas, Columns strip, const Film& film, const Glow& glow,
                            std::uint32_t seed) {
  const bool is_graded = film.brightness != 0 || film.exposure != 1;
  const Channels brightness =
      hn::BitCast(kChannels, hn::Set(kSignedChannels, static_cast<std::int16_t>(film.brightness * 32767)));
  const Channels exposure =
      hn::Set(kChannels, static_cast<std::uint16_t>(film.exposure * (1 << (16 + kShadedShift - kWideShift))));
  const Pixels grain_mask = hn::Set(kPixels, film.grain ? ~Pixel{0} : 0);
  const Pixel mean_grain = film.grain ? kGrey * kGrain : 0;
  StripRow upper;
  StripRow lower = film.bloom ? stretched(glow, 0, strip) : StripRow{};
  StripRow halo{};
  for (int y = 0; y < canvas.height; ++y) {
    // The glow is smooth, so each row of it serves two.
    if (const int down = y + glow.cell / 2; film.bloom && y % 2 == 0) {
      if (y == 0 || (down & (glow.cell - 1)) == 0)
        upper = std::exchange(lower, stretched(glow, down / glow.cell + 1, strip));
      const Ints place = ints((down + 1) * (kOneTexel / glow.cell));
      for (int i = 0; i < strip.count(); i += kLanes)
        hn::Store(mix(hn::Load(kPixels, upper.data() + i), hn::Load(kPixels, lower.data() + i), place), kPixels,
                  halo.data() + i);
    }
    const Pixel* noise = kNoise.data() + signature_of(seed, y, strip.left) % kGrainPeriod;
    const Pixel* const added = halo.data();
    if (is_graded) {
      for_each_vector<true>(canvas, strip, y, [=](Pixels pixels, int i) HWY_ATTR {
        pixels = graded(plus(pixels, hn::Load(kPixels, added + i)), brightness, exposure);
        return minus(plus(pixels, hn::LoadU(kPixels, noise + i) & grain_mask), mean_grain);
      });
    } else {
      for_each_vector<true>(canvas, strip, y, [=](Pixels pixels, int i) HWY_ATTR {
        return minus(plus(plus(pixels, hn::Load(kPixels, added + i)), hn::LoadU(kPixels, noise + i) & grain_mask),
                     mean_grain);
      });
    }
  }
}

}  // namespace
}  // namespace liminal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace liminal {

HWY_EXPORT(gather_glow);
HWY_EXPORT(apply_film);

void gather_glow(const Canvas& canvas, Columns strip, Glow& glow) {
  HWY_DYNAMIC_DISPATCH(gather_glow)(canvas, strip, glow);
}

void apply_film(const Canvas& canvas, Columns strip, const Film& film, const Glow& glow, std::uint32_t seed) {
  HWY_DYNAMIC_DISPATCH(apply_film)(canvas, strip, film, glow, seed);
}

void Glow::fit(const Canvas& canvas) {
  cell = std::clamp(static_cast<int>(std::bit_floor(static_cast<unsigned>(canvas.height) / 44)), 4, 16);
  pitch = (canvas.width + cell - 1) / cell + 2;
  const auto cells = static_cast<std::size_t>(pitch) * static_cast<std::size_t>((canvas.height + cell - 1) / cell + 2);
  amounts.assign(cells * kChannels, 0);
  spare.assign(amounts.size(), 0);
  pixels.resize(cells);
}

void Glow::spread() {
  const auto blur = [](const std::vector<std::uint16_t>& from, std::vector<std::uint16_t>& to, std::size_t step) {
    for (std::size_t i = step; i + step < from.size(); ++i)
      to[i] = static_cast<std::uint16_t>((from[i - step] + 2 * from[i] + from[i + step]) / 4);
  };
  const auto row = static_cast<std::size_t>(pitch) * kChannels;
  for (int pass = 0; pass < 5; ++pass) {
    blur(amounts, spare, kChannels);
    // Emptying the border keeps one side of the picture from glowing on the other.
    for (std::size_t end = row; end < spare.size(); end += row) std::fill_n(&spare[end - kChannels], 2 * kChannels, 0);
    blur(spare, amounts, row);
  }
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    const auto byte = [&](unsigned channel) { return Pixel{amounts[i * kChannels + channel]} / 96 << 8 * channel; };
    pixels[i] = byte(0) | byte(1) | byte(2);
  }
}

}  // namespace liminal
#endif
