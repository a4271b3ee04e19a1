// Walls, sheets, sprites and sky: everything upright.
//
// Lanes run across neighbouring columns and go down the screen together. Each row of texels is fetched and shaded once
// for all lanes, and each row of pixels then chooses among the few texel rows that cross it. No texel is gathered.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/wall_kernel.cpp"
#include <hwy/foreach_target.h>

#include <optional>

#include "draw/groups-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace liminal::HWY_NAMESPACE {
namespace {

// A mip level is chosen to keep under these many texels to a pixel.
constexpr float kMostTexelsAcross = 1.75F;
constexpr float kMostTexelsDown = 1.4F;
// Crisp texels that are smaller than this on screen would crawl, so they are blended.
constexpr float kMostCrispTexels = 0.7F;

constexpr int kBlockRows = 128;  // pixel rows that share one batch of texel rows
constexpr int kMostSpread = 40;  // texel rows that one row of pixels may cross
constexpr int kBatchRows = 2 * kBlockRows + 2 * kMostSpread + 4;

// How one band samples its texture. It is the same for every vector width, and so is the picture.
struct Sampling {
  MipLevel level;
  float sharpness;  // 1 blends evenly between texel centres; more keeps the blend to the pixel on their edge
  bool smooth;      // blend vertically too
};

HWY_INLINE Sampling choose_sampling(const View& view, const WallSpan& span, const Region& band) {
  const World& world = view.scene.world;
  const Texture& texture = world.textures[span.texture];
  const MipLevel& largest = world.mip_levels[texture.levels.first];
  const Projection& screen = view.projection;
  const float left_depth = span.depth_at(screen.lens, band.columns.left);
  const float right_depth = span.depth_at(screen.lens, band.columns.right - 1);
  const float depth = std::max(left_depth, right_depth);
  const Ramp& u = span.u_per_depth;
  const Ramp& nearness = span.plane.nearness;
  float across =
      std::abs(u.per_slope * nearness.ahead - u.ahead * nearness.per_slope) * depth * depth / screen.lens.focal;
  if (span.us != nullptr) {
    const float* us = span.us + (band.columns.left - span.region.columns.left);
    across = 1.5F * std::abs(us[band.columns.count() - 1] - us[0]) /
             static_cast<float>(std::max(band.columns.count() - 1, 1));
  }
  across *= static_cast<float>(largest.width);
  const float down_per_depth = span.v_per_metre * static_cast<float>(largest.height) / screen.lens.focal;
  const float drop = std::max(std::abs(screen.drop(*band.top)), std::abs(screen.drop(*band.bottom)));
  const float spread = drop * std::abs(left_depth - right_depth) * down_per_depth;
  const float excess =
      std::max({across / kMostTexelsAcross, down_per_depth * depth / kMostTexelsDown, spread / (kMostSpread - 2)});
  const auto level = static_cast<Index>(hn::GetLane(mip_level_for(floats(excess * view.blur), texture)));
  return {world.mip_levels[texture.levels.first + level], texture.smooth ? 1 : 1 / std::clamp(across, 1e-3F, 1.0F),
          texture.smooth || level > 0 || down_per_depth * depth > kMostCrispTexels};
}

// A group's view of a chart, as the gain for each row of texels.
class LightRows {
 public:
  HWY_INLINE LightRows(const Scene& scene, const UprightChart& place, Floats u, int texel_rows, Wide gain)
      : gain_(gain) {
    const Chart& chart = scene.world.charts[place.chart];
    const Floats x = floats(place.origin.x) + u * floats(place.per_repeat.x);
    const Floats held = hn::Clamp(x, floats(0), floats(static_cast<float>(chart.width) - 1.002F));
    offsets_ = lanes_of(hn::BitCast(kPixels, truncated(held)));
    weight_ = weight_of(to_fixed(fraction_of(held)));
    texels_ = &scene.state.light[chart.first_texel];
    pitch_ = chart.width;
    per_row_ = place.per_repeat.y / static_cast<float>(texel_rows);
    first_ = place.origin.y + per_row_ / 2;
    last_ = static_cast<float>(chart.height) - 1.002F;
  }

  HWY_INLINE Wide gain_for(int texel_row) {
    const auto y =
        static_cast<int>(std::clamp(first_ + per_row_ * static_cast<float>(texel_row), 0.0F, last_) * kOneTexel);
    // Going down a wall goes down its chart's rows.
    if (const int row = y >> kFractionBits; row != loaded_) {
      upper_ = row == loaded_ - 1 ? lower_ : load(row + 1);
      lower_ = load(row);
      loaded_ = row;
    }
    return doubled(mix(lower_, upper_, hn::Set(kChannels, static_cast<std::uint16_t>((y & (kOneTexel - 1)) / 2))));
  }

 private:
  [[nodiscard]] HWY_INLINE Wide load(int row) const {
    return half_gain(gain_, gather_between(texels_ + std::ptrdiff_t{row} * pitch_, offsets_.data(), weight_));
  }

  Wide gain_;
  Wide lower_ = gain_;
  Wide upper_ = gain_;
  Channels weight_;
  LaneArray<Pixel> offsets_;
  const Pixel* texels_;
  int pitch_;
  int loaded_ = -1;
  float first_;
  float per_row_;
  float last_;
};

HWY_INLINE Wide negated(Wide value) {
  return {hn::Zero(kChannels) - value.blue_red, hn::Zero(kChannels) - value.green_alpha};
}

// Where each lane is along a row of texels. It blends two neighbours by one multiplication of their bytes, and the
// result is negative since a signed byte has -128 and not 128.
class Across {
 public:
  HWY_INLINE Across(Floats x, float sharpness) : offsets_(truncated(x)) {
    const Floats share = (fraction_of(x) - floats(0.5F)) * floats(sharpness * 128) + floats(64.5F);
    const Ints right = truncated(hn::Clamp(share, floats(0), floats(128)));
    weights_ = ((right + ints(128)) & ints(0xFF)) | (hn::ShiftLeft<8>(hn::Neg(right)) & ints(0xFF00));
    weights_ = weights_ | hn::ShiftLeft<16>(weights_);
    const Ints firsts =
        hn::Min(hn::Per4LaneBlockShuffle<0, 0, 0, 0>(offsets_), hn::Per4LaneBlockShuffle<3, 3, 3, 3>(offsets_));
    const Ints within = offsets_ - firsts;
    is_close_ = hn::AllTrue(kInts, hn::RebindMask(kInts, hn::BitCast(kPixels, within) < hn::Set(kPixels, 3)));
    shuffle_ = within * ints(0x04040404) + ints(0x06020400);
    const LaneArray<int> lanes = lanes_of(firsts);
    for (std::size_t block = 0; block < firsts_.size(); ++block)
      firsts_[block] = static_cast<Pixel>(lanes.data()[4 * block]);
  }

  // Whether each four lanes need only four texels, as they do wherever a texture is magnified.
  [[nodiscard]] bool is_close() const { return is_close_; }

  [[nodiscard]] HWY_INLINE Wide blend_close(const Pixel* row) const {
    const Pixels texels = gather<4>(kPixels, row, firsts_.data());
    return {weighed(hn::TableLookupBytes(texels, shuffle_)),
            weighed(hn::TableLookupBytes(texels, shuffle_ + ints(0x01010101)))};
  }

  [[nodiscard]] HWY_INLINE Wide blend(const Pixel* row) const {
    const Channels left = hn::BitCast(kChannels, pick(row, offsets_));
    const Channels right = hn::BitCast(kChannels, pick(row + 1, offsets_));
    return {weighed(hn::OddEven(hn::BitCast(kBytes, hn::ShiftLeft<8>(right)), hn::BitCast(kBytes, left))),
            weighed(hn::OddEven(hn::BitCast(kBytes, right), hn::BitCast(kBytes, hn::ShiftRight<8>(left))))};
  }

 private:
  [[nodiscard]] HWY_INLINE Channels weighed(auto pairs) const {
    const hn::RebindToSigned<decltype(kBytes)> signed_bytes;
    return hn::BitCast(kChannels, hn::SatWidenMulPairwiseAdd(kSignedChannels, hn::BitCast(kBytes, pairs),
                                                             hn::BitCast(signed_bytes, weights_)));
  }

  Ints offsets_;
  Ints weights_;
  Ints shuffle_;
  std::array<Pixel, kLanes / 4> firsts_;
  bool is_close_;
};

// A group's shaded view of a mip level, a row at a time.
template <bool kSeeThrough>
class TexelRows {
 public:
  HWY_INLINE TexelRows(const Scene& scene, const WallSpan& span, const Sampling& sampling, Ints columns, Floats u,
                       const Shade& shade)
      : shade_{kSeeThrough ? shade.gain : negated(shade.gain), shade.haze},
        columns_(columns),
        texels_(&scene.world.texels[sampling.level.first_texel]),
        across_(start_across(span, sampling, u), sampling.sharpness),
        pitch_(sampling.level.pitch()),
        height_(sampling.level.height),
        repeats_(span.repeats_upwards && (span.kind == WallSpan::Kind::kWall || span.kind == WallSpan::Kind::kPillar)),
        skirted_(scene.world.textures[span.texture].skirted && height_ > 1) {
    if (span.light.chart != kNone) light_ = LightRows(scene, span.light, u, height_, shade_.gain);
  }

  HWY_INLINE void fetch(int first, int count, Pixel* to) const {
    if (!light_)
      return fetch(first, count, to, [&](Wide texel, int) HWY_ATTR { return shaded<kSeeThrough>(texel, shade_); });
    LightRows light = *light_;
    fetch(first, count, to, [&](Wide texel, int row) HWY_ATTR {
      return shaded<kSeeThrough>(texel, {light.gain_for(row), shade_.haze}, dithering(columns_, row));
    });
  }

 private:
  // Rows that are evenly spaced in memory.
  struct Run {
    int first;
    int count;
    int step;
  };

  // Moves on to the first texel that any lane needs, and returns each lane's place from there.
  HWY_INLINE Floats start_across(const WallSpan& span, const Sampling& sampling, Floats u) {
    const auto width = static_cast<float>(sampling.level.width);
    Floats x = u * floats(width) - floats(0.5F);
    if (span.kind == WallSpan::Kind::kSprite) x = hn::Clamp(x, floats(0), floats(width - 1));
    const LaneArray<float> ends = lanes_of(x);
    const float first = std::floor(std::min(ends.front(), ends.back()));
    texels_ += static_cast<int>(std::clamp(first - width * std::floor(first / width), 0.0F, width));
    return hn::Clamp(x - floats(first), floats(0), floats(2 * kLanes - 1));
  }

  // A skirted texture's foot is at v = 1, and above it only the upper half repeats.
  [[nodiscard]] HWY_INLINE Run run_from(int row) const {
    if (row >= 0 && row < height_) return {row, height_ - row, 1};
    if (!repeats_ || (skirted_ && row >= 0)) return row < 0 ? Run{0, -row, 0} : Run{height_ - 1, kBatchRows, 0};
    const int period = skirted_ ? height_ / 2 : height_;
    const int wrapped = row % period + (row % period < 0 ? period : 0);
    return {wrapped, period - wrapped, 1};
  }

  HWY_INLINE void fetch(int row, int count, Pixel* HWY_RESTRICT to, auto finish) const {
    for (const int end = row + count; row < end;) {
      const Run run = run_from(row);
      const int run_end = std::min(row + run.count, end);
      const auto fetch_run = [&](auto blend) HWY_ATTR {
        const std::ptrdiff_t step = std::ptrdiff_t{run.step} * pitch_;
        for (const Pixel* from = texels_ + std::ptrdiff_t{run.first} * pitch_; row < run_end;
             ++row, from += step, to += kLanes)
          hn::Store(finish(kSeeThrough ? negated(blend(from)) : blend(from), row), kPixels, to);
      };
      across_.is_close() ? fetch_run([&](const Pixel* from) HWY_ATTR { return across_.blend_close(from); })
                         : fetch_run([&](const Pixel* from) HWY_ATTR { return across_.blend(from); });
    }
  }

  Shade shade_;  // for an opaque texture the gain is negative, to cancel the texels' sign for nothing
  std::optional<LightRows> light_;
  Ints columns_;
  const Pixel* texels_;
  Across across_;
  int pitch_;
  int height_;
  bool repeats_;
  bool skirted_;
};

// Rows of pixels, and each lane's fixed-point place in a batch of texel rows.
struct Block {
  int first_row;
  int end_row;
  Ints v;
  Ints step;
  int top = 0;  // a place that is at or above every lane's, and how it moves
  int top_step = 0;
  int spread = 0;  // how many texel rows, after the top one, a row of pixels can cross
};

// `kSpread` is the block's spread where that is known, so that the choice unrolls.
template <bool kSeeThrough, bool kSmooth, int kSpread = -1>
HWY_INLINE void stretch(const Group group, const Block block, const Pixel* HWY_RESTRICT batch) {
  const int spread = kSpread >= 0 ? kSpread : block.spread;
  Ints v = block.v;
  Ints tops = ints(block.top);
  auto top = static_cast<std::size_t>(block.top);
  group.put_rows<kSeeThrough>(block.first_row, block.end_row, [&](int) HWY_ATTR {
    const Pixel* from = batch + (top >> kFractionBits) * kLanes;
    Ints limit = tops | ints(kOneTexel - 1);
    Pixels upper = hn::Load(kPixels, from);
    Pixels lower = kSmooth ? hn::Load(kPixels, from + kLanes) : upper;
    for (int k = 0; k < spread; ++k, limit += ints(kOneTexel)) {
      from += kLanes;
      const auto further = hn::RebindMask(kPixels, v > limit);
      upper = hn::IfThenElse(further, hn::Load(kPixels, from), upper);
      if (kSmooth) lower = hn::IfThenElse(further, hn::Load(kPixels, from + kLanes), lower);
    }
    const Pixels pixels = kSmooth ? mix(upper, lower, v) : upper;
    v += block.step;
    tops += ints(block.top_step);
    top += static_cast<std::size_t>(block.top_step);
    return pixels;
  });
}

template <bool kSeeThrough>
HWY_INLINE void draw_block(const Group& group, const TexelRows<kSeeThrough>& texels, bool smooth, Block block,
                           int first_texel_row) {
  // Depth changes one way across a wall, so the highest and lowest places are under the outer lanes.
  const int steps = std::max(block.end_row - block.first_row - 1, 1);
  const LaneArray<int> first = lanes_of(block.v);
  const LaneArray<int> last = lanes_of(block.v + block.step * ints(steps));
  const auto [first_top, first_bottom] = std::minmax({first.front(), first.back()});
  block.top_step = (std::min(last.front(), last.back()) - first_top) / steps;
  const int last_top = first_top + block.top_step * steps;
  const int widest = std::max(first_bottom - first_top, std::max(last.front(), last.back()) - last_top);
  block.spread = std::min((widest + kOneTexel - 1) >> kFractionBits, kMostSpread);
  const int skipped = first_top >> kFractionBits;
  const int end = (last_top >> kFractionBits) + block.spread + (smooth ? 2 : 1);
  block.v -= ints(skipped * kOneTexel);
  block.top = first_top - skipped * kOneTexel;

  alignas(64) std::array<Pixel, std::size_t{kBatchRows} * kLanes> batch;
  group.prefetch(block.first_row, block.end_row);
  texels.fetch(first_texel_row + skipped, end - skipped, batch.data());
  if (smooth && block.spread == 1) {
    stretch<kSeeThrough, true, 1>(group, block, batch.data());
  } else if (smooth && block.spread == 2) {
    stretch<kSeeThrough, true, 2>(group, block, batch.data());
  } else if (smooth) {
    stretch<kSeeThrough, true>(group, block, batch.data());
  } else if (block.spread == 1) {
    stretch<kSeeThrough, false, 1>(group, block, batch.data());
  } else if (block.spread == 2) {
    stretch<kSeeThrough, false, 2>(group, block, batch.data());
  } else {
    stretch<kSeeThrough, false>(group, block, batch.data());
  }
}

HWY_INLINE Shade shade_of(const Atmosphere& air, const WallSpan& span, Floats slope, Floats depth, Floats nearness) {
  if (span.kind == WallSpan::Kind::kSky) return shade_at(air, span.lighting, floats(0), floats(0), floats(1));
  Floats facing = floats(1);
  if (span.kind != WallSpan::Kind::kSprite && air.wall_shading > 0) {
    const auto& [x, y] = span.plane.along;
    const Floats square_on =
        span.kind == WallSpan::Kind::kWall
            ? floats(span.plane.distance) * nearness
            : ((floats(x) - slope * depth) * slope + floats(y) - depth) / floats(span.plane.distance);
    const Floats cosine = square_on / hn::Sqrt(floats(1) + slope * slope);
    facing -= floats(air.wall_shading) * hn::ZeroIfNegative(floats(1) - cosine);
  }
  return shade_at(air, span.lighting, depth, nearness, facing);
}

template <bool kSeeThrough>
HWY_INLINE void draw_group(const View& view, const WallSpan& span, const Sampling& sampling, const Group& group) {
  const Projection& screen = view.projection;
  const World& world = view.scene.world;
  const Floats slope = group.slopes(screen.lens);
  Floats nearness =
      hn::Clamp(evaluate(span.plane.nearness, slope), floats(span.plane.farthest), floats(span.plane.nearest));
  Floats depth = floats(1) / nearness;
  Floats u = floats(span.origin.x) + depth * evaluate(span.u_per_depth, slope);
  if (span.kind == WallSpan::Kind::kPillar) {
    const auto listed = [&](const float* values) HWY_ATTR {
      return group.per_column(span.region.columns, [&](int start, std::size_t most)
                                                       HWY_ATTR { return hn::LoadN(kFloats, values + start, most); });
    };
    depth = listed(span.depths);
    nearness = floats(1) / depth;
    u = listed(span.us);
  }
  const TexelRows<kSeeThrough> texels(view.scene, span, sampling, group.columns, u,
                                      shade_of(world.atmosphere, span, slope, depth, nearness));

  // The limits matter only at the last mip level, where all rows are alike, and keep the fixed point in range.
  constexpr float kFarthestRow = 1 << 22;
  const auto height = static_cast<float>(sampling.level.height);
  const Floats step = hn::Min(depth * floats(span.v_per_metre * height / screen.lens.focal), floats(1.99F));
  const float at_horizon =
      std::clamp(span.origin.y * height, -kFarthestRow, kFarthestRow) - (sampling.smooth ? 0.5F : 0);
  for (int top = group.first_row / kBlockRows * kBlockRows; top < group.end_row; top += kBlockRows) {
    const Floats v = floats(at_horizon) + step * floats(screen.drop(top));
    const float reference = std::floor(hn::GetLane(v));
    const Floats relative = hn::Clamp(v - floats(reference), floats(-4096), floats(4096));
    Block block{std::max(top, group.first_row), std::min(top + kBlockRows, group.end_row),
                truncated(hn::Floor(relative * floats(kOneTexel))), to_fixed(step)};
    block.v += block.step * ints(block.first_row - top);
    draw_block(group, texels, sampling.smooth, block, static_cast<int>(reference));
  }
}

template <bool kSeeThrough>
HWY_INLINE void draw_span(const Target& target, const WallSpan& span) {
  for_each_band(span.region.columns, [&](Columns columns) HWY_ATTR {
    const Region band = span.region.part(columns);
    const Sampling sampling = choose_sampling(target.view, span, band);
    for_each_group(target, band,
                   [&](const Group& group) HWY_ATTR { draw_group<kSeeThrough>(target.view, span, sampling, group); });
  });
}

HWY_FLATTEN void fill_wall(const Target& target, const WallSpan& span) { draw_span<false>(target, span); }
HWY_FLATTEN void blend_wall(const Target& target, const WallSpan& span) { draw_span<true>(target, span); }

void fill_region(const Target& target, const Region& region, Pixel colour) {
  for_each_group(target, region, [&](const Group& group) HWY_ATTR {
    group.put_rows<false>([&](int) HWY_ATTR { return hn::Set(kPixels, colour); });
  });
}

}  // namespace
}  // namespace liminal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace liminal {

HWY_EXPORT(fill_wall);
HWY_EXPORT(blend_wall);
HWY_EXPORT(fill_region);

void fill_wall(const Target& target, const WallSpan& span) { HWY_DYNAMIC_DISPATCH(fill_wall)(target, span); }
void blend_wall(const Target& target, const WallSpan& span) { HWY_DYNAMIC_DISPATCH(blend_wall)(target, span); }
void fill_region(const Target& target, const Region& region, Pixel colour) {
  HWY_DYNAMIC_DISPATCH(fill_region)(target, region, colour);
}

}  // namespace liminal
#endif
