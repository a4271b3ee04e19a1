// Vector types, and the colour arithmetic that all kernels share. Compiled once for each instruction set.
#if defined(LIMINAL_DRAW_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LIMINAL_DRAW_LANES_INL
#undef LIMINAL_DRAW_LANES_INL
#else
#define LIMINAL_DRAW_LANES_INL
#endif

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <array>
#include <bit>
#include <numbers>
#include <utility>

#include "draw/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace liminal::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::CappedTag<float, kBandWidth> kFloats;
inline constexpr hn::Rebind<std::int32_t, decltype(kFloats)> kInts;
inline constexpr hn::Rebind<Pixel, decltype(kFloats)> kPixels;
inline constexpr hn::Repartition<std::uint16_t, decltype(kFloats)> kChannels;
inline constexpr hn::Repartition<std::int16_t, decltype(kFloats)> kSignedChannels;
inline constexpr hn::Repartition<std::uint8_t, decltype(kFloats)> kBytes;
inline constexpr int kLanes = static_cast<int>(hn::MaxLanes(kFloats));

using Floats = hn::Vec<decltype(kFloats)>;
using Ints = hn::Vec<decltype(kInts)>;
using Pixels = hn::Vec<decltype(kPixels)>;
using Channels = hn::Vec<decltype(kChannels)>;
using Mask = hn::Mask<decltype(kInts)>;

/// Texel positions are in fixed point, with this many bits of fraction.
inline constexpr int kFractionBits = 16;
inline constexpr int kOneTexel = 1 << kFractionBits;

/// Room for one vector, where single lanes must be read.
template <class T>
struct alignas(64) LaneArray : std::array<T, kLanes> {
  [[nodiscard]] T operator[](int lane) const { return this->data()[lane]; }
};

HWY_INLINE Floats floats(float value) { return hn::Set(kFloats, value); }
HWY_INLINE Ints ints(int value) { return hn::Set(kInts, value); }
HWY_INLINE Floats to_floats(Ints value) { return hn::ConvertTo(kFloats, value); }
HWY_INLINE Ints truncated(Floats value) { return hn::ConvertInRangeTo(kInts, value); }
HWY_INLINE Ints to_fixed(Floats value) { return truncated(value * floats(kOneTexel)); }
HWY_INLINE Floats fraction_of(Floats value) { return value - hn::Floor(value); }
HWY_INLINE Floats evaluate(Ramp ramp, Floats slope) { return floats(ramp.ahead) + floats(ramp.per_slope) * slope; }

template <class V>
HWY_INLINE LaneArray<hn::TFromV<V>> lanes_of(V vector) {
  LaneArray<hn::TFromV<V>> lanes;
  hn::Store(vector, hn::DFromV<V>(), lanes.data());
  return lanes;
}

/// Two 16-bit values in each 32-bit lane.
HWY_INLINE Channels paired(Ints low, Ints high) { return hn::BitCast(kChannels, low | hn::ShiftLeft<16>(high)); }

/// Pixels at 16 bits a channel, blue with red and green with alpha.
struct Wide {
  Channels blue_red;
  Channels green_alpha;
};

/// Widened channels are scaled so that 255 becomes 255 << kWideShift, which leaves room for signed differences.
inline constexpr int kWideShift = 7;

HWY_INLINE Wide widen(Pixels pixels) {
  const Channels both = hn::BitCast(kChannels, pixels);
  const Channels mask = hn::Set(kChannels, 0xFF << kWideShift);
  return {hn::ShiftLeft<kWideShift>(both) & mask, hn::ShiftRight<8 - kWideShift>(both) & mask};
}

/// The weight for `mix` that a fixed-point position's fraction gives.
HWY_INLINE Channels weight_of(Ints position) {
  return hn::ShiftRight<1>(hn::DupEven(hn::BitCast(kChannels, position)));
}

/// Of signed values with 15 bits of fraction. WebAssembly has an instruction for this, and none for `MulHigh`.
HWY_INLINE Channels product(Channels a, Channels b) {
  return hn::BitCast(kChannels, hn::MulFixedPoint15(hn::BitCast(kSignedChannels, a), hn::BitCast(kSignedChannels, b)));
}

HWY_INLINE Channels mix(Channels a, Channels b, Channels weight) { return a + product(b - a, weight); }

HWY_INLINE Wide mix(Wide a, Wide b, Channels weight) {
  return {mix(a.blue_red, b.blue_red, weight), mix(a.green_alpha, b.green_alpha, weight)};
}

/// Blends pixels by a fixed-point position's fraction.
HWY_INLINE Pixels mix(Pixels a, Pixels b, Ints position) {
  const Channels weight = hn::ShiftRight<8>(hn::DupEven(hn::BitCast(kChannels, position)));
  const Channels low = hn::Set(kChannels, 0xFF);
  const Channels from = hn::BitCast(kChannels, a);
  const Channels to = hn::BitCast(kChannels, b);
  // Each sum is a * 256 + (b - a) * weight, which fits in 16 bits even where its parts wrap.
  const Channels blue_red = hn::ShiftLeft<8>(from) + ((to & low) - (from & low)) * weight;
  const Channels green_alpha = hn::AndNot(low, from) + (hn::ShiftRight<8>(to) - hn::ShiftRight<8>(from)) * weight;
  return hn::BitCast(kPixels, hn::BitwiseIfThenElse(low, hn::ShiftRight<8>(blue_red), green_alpha));
}

/// Shaded channels are scaled so that 255 becomes 255 << kShadedShift, which leaves room for light up to 4.
inline constexpr int kShadedShift = 5;

/// What light and fog do to a texel: it is multiplied by `gain`, and `haze` is added.
struct Shade {
  Wide gain;
  Wide haze;
};

/// The share of what is at a depth that shows through the fog.
HWY_INLINE Floats clearness(const Atmosphere& air, Floats depth) {
  const Floats unfogged = hn::ZeroIfNegative(floats(1) - depth * floats(1 / air.fog_distance));
  return unfogged * unfogged / (floats(1) + depth * floats(1 / air.half_distance));
}

/// A gain times the light from a chart, at half scale so that it can be mixed.
HWY_INLINE Wide half_gain(Wide gain, Wide light) {
  return {product(gain.blue_red, light.blue_red), product(gain.green_alpha, light.green_alpha)};
}

HWY_INLINE Wide doubled(Wide value) { return {value.blue_red + value.blue_red, value.green_alpha + value.green_alpha}; }

/// `nearness` is one over depth, and `facing` scales the light.
HWY_INLINE Shade shade_at(const Atmosphere& air, const Lighting& lighting, Floats depth, Floats nearness,
                          Floats facing) {
  constexpr float kDarkest = 1.0F / 32;
  constexpr float kUnitGain = 1 << (15 + kShadedShift - kWideShift);
  const auto& [brightness, tint] = lighting.ambience;
  const Floats near_light = hn::Min(floats(air.near_light) * nearness, floats(air.near_light_limit));
  const Floats light = hn::Clamp(floats(brightness) + near_light, floats(air.near_light > 0 ? kDarkest : 0),
                                 floats(std::clamp(brightness, 1.0F, 3.99F)));
  const Floats clear = clearness(air, depth) * floats(lighting.clarity);
  const Floats gain = light * facing * clear * floats(kUnitGain);
  const Floats haze = (floats(1) - clear) * floats(255 << kShadedShift);
  const auto channels = [](Floats amount, Colour colour, int alpha) {
    return Wide{paired(truncated(amount * floats(colour.b)), truncated(amount * floats(colour.r))),
                paired(truncated(amount * floats(colour.g)), ints(alpha))};
  };
  // Alpha comes from the haze alone, so that a solid wall is opaque even where its texture is not.
  return {channels(gain, tint, 0), channels(haze, air.fog, 256 << kShadedShift)};
}

/// Multiples of these, in 16 bits, fill the range evenly over any small area (the R2 sequence).
inline constexpr int kDitherAcross = 49471;
inline constexpr int kDitherDown = 37345;

/// What to add before rounding down so that dim, smooth light shows no bands.
HWY_INLINE Channels dithering(Ints x, int y) {
  const Channels across = hn::DupEven(hn::BitCast(kChannels, x)) * hn::Set(kChannels, kDitherAcross);
  return hn::ShiftRight<16 - kShadedShift>(
      across + hn::Set(kChannels, static_cast<std::uint16_t>(static_cast<unsigned>(y) * kDitherDown)));
}

/// Rounds shaded channels down to pixels.
HWY_INLINE Pixels narrow(Wide colour) {
  return hn::BitCast(kPixels, hn::OddEven(hn::BitCast(kBytes, hn::ShiftLeft<8 - kShadedShift>(colour.green_alpha)),
                                          hn::BitCast(kBytes, hn::ShiftRight<kShadedShift>(colour.blue_red))));
}

/// With `kSeeThrough`, a texel takes haze only as far as it is opaque. `rounding` is added before rounding down.
template <bool kSeeThrough>
HWY_INLINE Pixels shaded(Wide texel, const Shade& shade,
                         Channels rounding = hn::Set(kChannels, 1 << (kShadedShift - 1))) {
  const auto channel = [&](Channels value, Channels gain, Channels haze) {
    if constexpr (kSeeThrough) haze = hn::MulHigh(haze, hn::ShiftLeft<1>(hn::DupOdd(texel.green_alpha)));
    return hn::Min(product(value, gain) + (haze + rounding), hn::Set(kChannels, 255 << kShadedShift));
  };
  return narrow({channel(texel.blue_red, shade.gain.blue_red, shade.haze.blue_red),
                 channel(texel.green_alpha, shade.gain.green_alpha, shade.haze.green_alpha)});
}

/// Lays pixels whose colour is already multiplied by their alpha over opaque ones.
HWY_INLINE Pixels over(Pixels front, Pixels back) {
  const Channels alpha = hn::DupOdd(hn::ShiftRight<8>(hn::BitCast(kChannels, front)));
  const Channels kept = hn::Set(kChannels, 256) - alpha - hn::ShiftRight<7>(alpha);
  const Channels both = hn::BitCast(kChannels, back);
  const Channels half = hn::Set(kChannels, 128);
  const Channels low = hn::ShiftRight<8>((both & hn::Set(kChannels, 0xFF)) * kept + half);
  const Channels high = ((hn::ShiftRight<8>(both) * kept + half) & hn::Set(kChannels, 0xFF00)) |
                        hn::BitCast(kChannels, hn::Set(kPixels, 0xFF000000));
  return hn::BitCast(kPixels, hn::SaturatedAdd(hn::BitCast(kBytes, front), hn::BitCast(kBytes, low | high)));
}

/// Picks from the two vectors' worth of pixels at `from`: a gather for neighbours, at a fraction of a gather's cost.
HWY_INLINE Pixels pick(const Pixel* from, Ints offsets) {
  return hn::TwoTablesLookupLanes(kPixels, hn::LoadU(kPixels, from), hn::LoadU(kPixels, from + kLanes),
                                  hn::IndicesFromVec(kPixels, offsets));
}

/// Loads `kRun` neighbouring pixels from each of a list of offsets, until the vector is full.
/// On AMD processors, plain loads put together are faster than the gather instructions.
template <std::size_t kRun, class Tag>
HWY_INLINE hn::Vec<Tag> gather(Tag tag, const Pixel* from, const Pixel* offsets) {
  if constexpr (hn::MaxLanes(Tag()) == kRun) {
    return hn::LoadU(tag, from + *offsets);
  } else {
    constexpr hn::Half<Tag> kHalf;
    return hn::Combine(tag, gather<kRun>(kHalf, from, offsets + hn::MaxLanes(kHalf) / kRun),
                       gather<kRun>(kHalf, from, offsets));
  }
}

/// Gathers pixels, each blended with the one to its right.
HWY_INLINE Wide gather_between(const Pixel* from, const Pixel* offsets, Channels weight) {
  const Pixels low = gather<2>(kPixels, from, offsets);
  const Pixels high = gather<2>(kPixels, from, offsets + kLanes / 2);
  return mix(widen(hn::ConcatEven(kPixels, high, low)), widen(hn::ConcatOdd(kPixels, high, low)), weight);
}

HWY_INLINE void store_where(Mask mask, Pixels pixels, Pixel* to) {
  if constexpr (HWY_TARGET <= HWY_AVX3) {
    hn::BlendedStore(pixels, hn::RebindMask(kPixels, mask), kPixels, to);
  } else {  // AVX2's masked store is several times slower than this on AMD processors
    hn::StoreU(hn::IfThenElse(hn::RebindMask(kPixels, mask), pixels, hn::LoadU(kPixels, to)), kPixels, to);
  }
}

/// The mip level at which `texels` of the largest become fewer than one.
HWY_INLINE Ints mip_level_for(Floats texels, const Texture& texture) {
  const Ints exponent = hn::ShiftRight<23>(hn::BitCast(kInts, hn::Abs(texels))) - ints(126);
  return hn::Clamp(exponent, ints(0), ints(static_cast<int>(texture.levels.count) - 1));
}

}  // namespace liminal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
