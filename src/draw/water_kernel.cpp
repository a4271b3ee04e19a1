#include "draw/water.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/water_kernel.cpp"
#include <hwy/foreach_target.h>

#include "draw/groups-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace liminal::HWY_NAMESPACE {
namespace {

// Ripples reach a little past what was drawn, and find its outermost column there.
void repeat_edges(const Target& reflection, const Region& drawn) {
  const auto [left, right] = drawn.columns;
  for (int row = drawn.top[0]; row < drawn.bottom[0]; ++row)
    std::fill_n(reflection.at(left - Ripple::kMost, row), Ripple::kMost, *reflection.at(left, row));
  for (int row = drawn.top[right - left - 1]; row < drawn.bottom[right - left - 1]; ++row)
    std::fill_n(reflection.at(right, row), Ripple::kMost, *reflection.at(right - 1, row));
}

HWY_FLATTEN void blend_water(const Target& target, const WaterSpan& span, const Target& reflection, const Region& drawn,
                             std::span<const Ripple> ripples) {
  repeat_edges(reflection, drawn);
  const int last_row = target.view.projection.height - 1;
  const auto gain = [](float share) { return ints(static_cast<int>(share * 65535)); };
  const Wide tint{paired(gain(span.tint.b), gain(span.tint.r)), paired(gain(span.tint.g), gain(1))};
  for_each_group(target, span.region, [&](const Group& group) HWY_ATTR {
    const int column = hn::GetLane(group.columns) / kLanes * kLanes;
    group.put_rows<false>([&](int row) HWY_ATTR {
      const Ripple& ripple = ripples.data()[row];
      const Pixel* from = reflection.at(column + (ripple.across >> kFractionBits), last_row - row + ripple.down);
      const Wide mirrored =
          mix(widen(hn::LoadU(kPixels, from)), widen(hn::LoadU(kPixels, from + 1)), weight_of(ints(ripple.across)));
      const Wide floor = widen(hn::LoadU(kPixels, target.at(column, row)));
      const Wide both =
          mix(Wide{hn::MulHigh(floor.blue_red, tint.blue_red), hn::MulHigh(floor.green_alpha, tint.green_alpha)},
              mirrored, weight_of(gain(ripple.share * span.clarity)));
      constexpr int kDown = kWideShift - kShadedShift;
      const Channels half = hn::Set(kChannels, 1 << (kWideShift - 1));
      return narrow({hn::ShiftRight<kDown>(both.blue_red + half), hn::ShiftRight<kDown>(both.green_alpha + half)});
    });
  });
}

}  // namespace
}  // namespace liminal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace liminal {

namespace {

// In pixels.
float sway_at(const Projection& projection, int row) {
  return std::clamp(0.008F * projection.drop(row), 0.0F, Ripple::kMost - 1.0F);
}

}  // namespace

HWY_EXPORT(blend_water);

void blend_water(const Target& target, const WaterSpan& span, const Target& reflection, const Region& drawn,
                 std::span<const Ripple> ripples) {
  HWY_DYNAMIC_DISPATCH(blend_water)(target, span, reflection, drawn, ripples);
}

// Waves are spaced by the logarithm of depth, so that the far ones stay wider than a row and do not shimmer.
void find_ripples(const Projection& projection, float seconds, std::span<Ripple> rows) {
  constexpr float kWavesPerOctave = 5.5F;
  for (int row = 0; row < projection.height; ++row) {
    const float drop = std::max(projection.drop(row), 0.5F);
    const float phase = 360 * kWavesPerOctave * std::log2(drop / projection.lens.focal + 0.04F);
    const Vec2 wave = direction(phase - 75 * seconds) * 0.65F + direction(0.43F * phase + 48 * seconds) * 0.35F;
    const float sway = sway_at(projection, row);
    const float grazing = 1 - drop / length({drop, projection.lens.focal});
    rows.data()[row] = {static_cast<int>(wave.x * sway * 65536),
                        std::clamp(static_cast<int>(wave.y * sway), row + 1 - projection.height, row),
                        0.2F + 0.62F * grazing * grazing + 0.015F * wave.y};
  }
}

Region reflected_region(const Region& water, const Projection& projection, std::span<Row> rows) {
  const int count = water.columns.count();
  const int height = projection.height;
  const int margin = static_cast<int>(sway_at(projection, *std::max_element(water.bottom, water.bottom + count))) + 1;
  Row* const top = rows.data();
  Row* const bottom = top + count;
  std::fill_n(top, count, static_cast<Row>(height));
  std::fill_n(bottom, count, Row{0});
  for (int shift = -margin; shift <= margin; ++shift) {
    for (int i = std::max(0, -shift); i < std::min(count, count - shift); ++i) {
      const bool is_dry = water.top[i + shift] == water.bottom[i + shift];
      top[i] = std::min(top[i], static_cast<Row>(is_dry ? height : height - margin - water.bottom[i + shift]));
      bottom[i] = std::max(bottom[i], static_cast<Row>(is_dry ? 0 : height + margin - water.top[i + shift]));
    }
  }
  for (int i = 0; i < count; ++i) {
    bottom[i] = std::min(bottom[i], static_cast<Row>(height));
    top[i] = std::clamp(top[i], Row{0}, bottom[i]);
  }
  return {water.columns, top, bottom};
}

}  // namespace liminal
#endif
