// Floors and ceilings, a row at a time.
//
// A row is at one depth, so it has one mip level and one shade, and it crosses far fewer texels than it has pixels.
// Those texels are gathered and shaded once, and then stretched over the row.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/plane_kernel.cpp"
#include <hwy/foreach_target.h>

#include "draw/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace liminal::HWY_NAMESPACE {
namespace {

// A mip level is chosen to keep under these many texels to a pixel.
constexpr float kMostTexelsAcross = 1.3F;
constexpr float kMostTexelsDown = 2.0F;
// Crisp texels that are smaller than this on screen would crawl, so they are blended.
constexpr float kMostCrispTexels = 1.0F;
constexpr int kWidestGapShift = 4;  // blended samples are at most 16 pixels apart

using Samples = std::array<Pixel, kStripWidth + 4 * kBandWidth>;

// One texture axis for a vector of rows. Positions are in 2^-32 of a repeat, so they wrap by overflowing.
struct AxisLanes {
  LaneArray<Pixel> start;  // at the strip's first column
  LaneArray<Pixel> step;   // for each column
};

// What a vector of rows needs, worked out for all of them at once.
struct RowLanes {
  LaneArray<int> level;
  LaneArray<int> gap_shift;  // log2 of the pixels between blended samples; negative for crisp texels
  AxisLanes u;
  AxisLanes v;
  std::array<LaneArray<Pixel>, 4> shade;

  [[nodiscard]] HWY_INLINE Shade shade_of(int lane) const {
    const auto spread = [&](std::size_t i) { return hn::BitCast(kChannels, hn::Set(kPixels, shade[i][lane])); };
    return {{spread(0), spread(1)}, {spread(2), spread(3)}};
  }
};

HWY_INLINE LaneArray<Pixel> wrapping(Floats repeats) {
  const Floats nearest = repeats - hn::Round(repeats);
  return lanes_of(hn::ShiftLeft<1>(hn::BitCast(kPixels, truncated(nearest * floats(0x1p31F)))));
}

HWY_INLINE RowLanes prepare(const Target& target, const Plane& plane, std::span<const RowSpan> rows) {
  const Projection& screen = target.view.projection;
  const World& world = target.view.scene.world;
  const Texture& texture = world.textures[plane.texture];
  const MipLevel& largest = world.mip_levels[texture.levels.first];
  LaneArray<float> drops;
  for (std::size_t i = 0; i < drops.size(); ++i) drops.data()[i] = screen.drop(rows[std::min(i, rows.size() - 1)].row);
  const Floats drop = hn::Max(hn::Abs(hn::Load(kFloats, drops.data())), floats(1e-3F));
  const Floats per_column = floats(std::max(std::abs(plane.height), 1e-9F)) / drop;
  const Floats depth = per_column * floats(screen.lens.focal);

  const auto texels_in = [&](Vec2 v) {
    return length({v.x * static_cast<float>(largest.width), v.y * static_cast<float>(largest.height)});
  };
  const Floats across = per_column * floats(texels_in(plane.right));
  const Floats down = depth / drop * floats(texels_in(plane.ahead));
  const Ints level =
      mip_level_for(hn::Max(across / floats(kMostTexelsAcross), down / floats(kMostTexelsDown)), texture);
  // Samples are a power of two of pixels apart, and at most one texel.
  const Ints gap_shift = ints(126) + level - hn::ShiftRight<23>(hn::BitCast(kInts, across));
  const auto crisp =
      hn::Max(across * floats(std::numbers::sqrt2_v<float>), down) < floats(texture.smooth ? 0 : kMostCrispTexels);

  const float slope = screen.lens.ray_slope(target.first_column);
  const auto axis = [&](float origin, float ahead, float right) {
    return AxisLanes{wrapping(floats(origin) + depth * floats(ahead + slope * right)),
                     wrapping(per_column * floats(right))};
  };
  const Shade shade = shade_at(world.atmosphere, plane.lighting, depth, floats(1) / depth, floats(1));
  const auto pairs = [](Channels channels) { return lanes_of(hn::BitCast(kPixels, channels)); };
  return {lanes_of(level),
          lanes_of(hn::IfThenElse(hn::RebindMask(kInts, crisp), ints(-1),
                                  hn::Clamp(gap_shift, ints(0), ints(kWidestGapShift)))),
          axis(plane.origin.x, plane.ahead.x, plane.right.x),
          axis(plane.origin.y, plane.ahead.y, plane.right.y),
          {pairs(shade.gain.blue_red), pairs(shade.gain.green_alpha), pairs(shade.haze.blue_red),
           pairs(shade.haze.green_alpha)}};
}

// A span to fill. Columns count from the strip's first.
struct Run {
  Pixel* pixels;
  int left;
  int right;
  const Pixel* texels;
  MipLevel level;
  std::array<Pixel, 2> start;  // u and v
  std::array<Pixel, 2> step;

  [[nodiscard]] int first_group() const { return left / kLanes * kLanes; }

  // `next()` gives the pixels of each vector of columns in turn.
  HWY_INLINE void fill(auto next) const {
    const auto put_part = [&](int column) {
      const Ints columns = hn::Iota(kInts, column);
      store_where(hn::AndNot(columns < ints(left), columns < ints(right)), next(), pixels + column);
    };
    int column = first_group();
    if (column < left) put_part(std::exchange(column, column + kLanes));
    for (; column + kLanes <= right; column += kLanes) hn::StoreU(next(), kPixels, pixels + column);
    if (column < right) put_part(column);
  }

  // Where wrapping positions fall in `texels`.
  [[nodiscard]] HWY_INLINE Ints offsets_of(Ints x, Ints y) const {
    return hn::WidenMulPairwiseAdd(kInts, hn::BitCast(kSignedChannels, paired(x, y)),
                                   hn::BitCast(kSignedChannels, paired(ints(1), ints(level.pitch()))));
  }
};

// A wrapping position as a fixed-point count of texels.
HWY_INLINE Ints in_texels(Pixels position, int size) {
  return hn::ShiftRight<3>(hn::BitCast(kInts, hn::ShiftRight<13>(position)) * ints(size));
}

// One axis of a crisp row, flipped if need be so that it counts upwards.
struct CrispAxis {
  int start;  // in fixed-point texels, and less than one
  int step;
  Pixel first_texel;  // the wrapping position of its centre
  Pixel next_texel;

  HWY_INLINE CrispAxis(Pixel position, Pixel per_column, int size) {
    const auto texel = static_cast<Pixel>(0x1p32F / static_cast<float>(std::max(size, 2)));
    const auto fixed = static_cast<int>((std::int64_t{position} * size) >> kFractionBits);
    const auto signed_step = static_cast<int>(std::int64_t{static_cast<std::int32_t>(per_column)} * size / kOneTexel);
    start = (signed_step < 0 ? ~fixed : fixed) & (kOneTexel - 1);
    step = std::abs(signed_step);
    first_texel = static_cast<Pixel>(fixed >> kFractionBits) * texel + texel / 2;
    next_texel = signed_step < 0 ? 0 - texel : texel;
  }

  [[nodiscard]] HWY_INLINE Ints texel(Ints count, int size) const {
    const Pixels position = hn::Set(kPixels, first_texel) + hn::BitCast(kPixels, count) * hn::Set(kPixels, next_texel);
    return hn::ShiftRight<kFractionBits>(in_texels(position, size));
  }
};

// With both axes counting upwards, the k-th texel that a line enters is the one whose x + y is k, and the line is
// inside it where its own x + y is k + 1. So the texels can be listed by stepping evenly, and found again by a sum.
HWY_INLINE void fill_crisp(const Run& run, const Shade& shade) {
  const CrispAxis x(run.start[0], run.step[0], run.level.width);
  const CrispAxis y(run.start[1], run.step[1], run.level.height);
  int x_at = x.start + run.first_group() * x.step;
  int y_at = y.start + run.first_group() * y.step;
  const int first = (x_at >> kFractionBits) + (y_at >> kFractionBits);
  const int last =
      ((x.start + run.right * x.step) >> kFractionBits) + ((y.start + run.right * y.step) >> kFractionBits);
  const float x_share = static_cast<float>(x.step) / static_cast<float>(std::max(x.step + y.step, 1));
  const float x_first =
      (static_cast<float>(x.start) + static_cast<float>(kOneTexel - x.start - y.start) * x_share) / kOneTexel;

  alignas(64) Samples samples;
  for (int k = first; k <= last; k += kLanes) {
    const Ints sum = hn::Iota(kInts, k);
    const Ints across = truncated(floats(x_first) + to_floats(sum) * floats(x_share));
    const Ints offsets = run.offsets_of(x.texel(across, run.level.width), y.texel(sum - across, run.level.height));
    hn::Store(narrow(shaded<false>(widen(hn::GatherIndex(kPixels, run.texels, offsets)), shade)), kPixels,
              samples.data() + (k - first));
  }

  Ints xs = ints(x_at) + hn::Iota(kInts, 0) * ints(x.step);
  Ints ys = ints(y_at) + hn::Iota(kInts, 0) * ints(y.step);
  run.fill([&]() HWY_ATTR {
    const int base = (x_at >> kFractionBits) + (y_at >> kFractionBits);
    const Ints offsets = hn::ShiftRight<kFractionBits>(xs) + hn::ShiftRight<kFractionBits>(ys) - ints(base);
    xs += ints(x.step * kLanes);
    ys += ints(y.step * kLanes);
    x_at += x.step * kLanes;
    y_at += y.step * kLanes;
    return pick(samples.data() + (base - first), offsets);
  });
}

// Blends each texel with the one to its right. A pair is one 64-bit gather, which halves the loads.
HWY_INLINE Wide gather_between(const Pixel* texels, Ints offsets, Channels weight) {
  const hn::Repartition<std::uint64_t, decltype(kPixels)> pairs;
  const hn::RebindToSigned<decltype(pairs)> wide_offsets;
  const auto* base = reinterpret_cast<const std::uint64_t*>(texels);
  const Ints bytes = hn::ShiftLeft<2>(offsets);
  const Pixels even = hn::BitCast(kPixels, hn::GatherOffset(pairs, base, hn::PromoteEvenTo(wide_offsets, bytes)));
  const Pixels odd = hn::BitCast(kPixels, hn::GatherOffset(pairs, base, hn::PromoteOddTo(wide_offsets, bytes)));
  return mix(widen(hn::InterleaveEven(kPixels, even, odd)), widen(hn::InterleaveOdd(kPixels, even, odd)), weight);
}

// Takes a bilinear sample every few pixels, and blends between those.
HWY_INLINE void fill_smooth(const Run& run, const Shade& shade, int gap_shift) {
  const int first = run.first_group() >> gap_shift;
  const int last = (run.right + (1 << gap_shift) - 2) >> gap_shift;
  const auto position = [&](std::size_t axis, Pixels columns, int size) {
    const Pixel half_texel = 0x80000000U / static_cast<Pixel>(size);
    return in_texels(hn::Set(kPixels, run.start[axis] - half_texel) + columns * hn::Set(kPixels, run.step[axis]), size);
  };
  alignas(64) Samples samples;
  for (int k = first; k <= last; k += kLanes) {
    const Pixels columns = hn::ShiftLeftSame(hn::Iota(kPixels, k), gap_shift);
    const Ints x = position(0, columns, run.level.width);
    const Ints y = position(1, columns, run.level.height);
    const Ints offsets = run.offsets_of(hn::ShiftRight<kFractionBits>(x), hn::ShiftRight<kFractionBits>(y));
    const Wide texel = mix(gather_between(run.texels, offsets, weight_of(x)),
                           gather_between(run.texels + run.level.pitch(), offsets, weight_of(x)), weight_of(y));
    hn::Store(narrow(shaded<false>(texel, shade)), kPixels, samples.data() + (k - first));
  }

  const Ints lanes = hn::ShiftLeftSame(hn::Iota(kInts, 0), kFractionBits - gap_shift);
  int at = (run.first_group() << (kFractionBits - gap_shift)) - first * kOneTexel;
  run.fill([&]() HWY_ATTR {
    const Pixel* from = samples.data() + (at >> kFractionBits);
    const Ints place = lanes + ints(at & (kOneTexel - 1));
    const auto offsets = hn::IndicesFromVec(kPixels, hn::ShiftRight<kFractionBits>(place));
    at += kLanes << (kFractionBits - gap_shift);
    return mix(hn::TableLookupLanes(hn::LoadU(kPixels, from), offsets),
               hn::TableLookupLanes(hn::LoadU(kPixels, from + 1), offsets), place);
  });
}

HWY_FLATTEN void fill_plane(const Target& target, const Plane& plane, std::span<const RowSpan> rows) {
  const World& world = target.view.scene.world;
  const MipLevel* levels = &world.mip_levels[world.textures[plane.texture].levels.first];
  while (!rows.empty()) {
    const auto batch = rows.first(std::min<std::size_t>(rows.size(), kLanes));
    const RowLanes lanes = prepare(target, plane, batch);
    for (int i = 0; const RowSpan& span : batch) {
      const MipLevel& level = levels[lanes.level[i]];
      const Run run{target.at(target.first_column, span.row),
                    span.left - target.first_column,
                    span.right - target.first_column,
                    &world.texels[level.first_texel],
                    level,
                    {lanes.u.start[i], lanes.v.start[i]},
                    {lanes.u.step[i], lanes.v.step[i]}};
      if (lanes.gap_shift[i] < 0) {
        fill_crisp(run, lanes.shade_of(i));
      } else {
        fill_smooth(run, lanes.shade_of(i), lanes.gap_shift[i]);
      }
      ++i;
    }
    rows = rows.subspan(batch.size());
  }
}

}  // namespace
}  // namespace liminal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace liminal {

HWY_EXPORT(fill_plane);

void fill_plane(const Target& target, const Plane& plane, std::span<const RowSpan> rows) {
  HWY_DYNAMIC_DISPATCH(fill_plane)(target, plane, rows);
}

}  // namespace liminal
#endif
