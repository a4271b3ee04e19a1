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
constexpr float kMostTexelsAcross = 0.99F;
constexpr float kMostTexelsDown = 2.0F;
// Crisp texels that are smaller than this on screen would crawl, so they are blended.
constexpr float kMostCrispTexels = 1.0F;

constexpr std::size_t kBufferSize = std::size_t{kLanes} * (kStripWidth + 4 * kBandWidth) + kLanes;

// One texture axis for a vector of rows. Positions are in 2^-32 of a repeat, so they wrap by overflowing.
struct AxisLanes {
  LaneArray<Pixel> start;  // at the strip's first column
  LaneArray<Pixel> step;   // for each column
};

// What a vector of rows needs, worked out for all of them at once.
struct RowLanes {
  LaneArray<float> depth;
  LaneArray<int> level;
  LaneArray<int> crisp;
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
  const auto& [origin, ahead, right] = plane.on_texture;
  const Floats across = per_column * floats(texels_in(right));
  const Floats down = depth / drop * floats(texels_in(ahead));
  const Ints level = mip_level_for(
      hn::Max(across / floats(kMostTexelsAcross), down / floats(kMostTexelsDown)) * floats(target.view.blur), texture);
  const auto crisp =
      hn::Max(across * floats(std::numbers::sqrt2_v<float>), down) < floats(texture.smooth ? 0 : kMostCrispTexels);

  const float slope = screen.lens.ray_slope(target.first_column);
  const auto axis = [&](float at_eye, float per_depth, float per_side) {
    return AxisLanes{wrapping(floats(at_eye) + depth * floats(per_depth + slope * per_side)),
                     wrapping(per_column * floats(per_side))};
  };
  const Shade shade = shade_at(world.atmosphere, plane.lighting, depth, floats(1) / depth, floats(1));
  const auto pairs = [](Channels channels) { return lanes_of(hn::BitCast(kPixels, channels)); };
  return {lanes_of(depth),
          lanes_of(level),
          lanes_of(hn::VecFromMask(kInts, hn::RebindMask(kInts, crisp))),
          axis(origin.x, ahead.x, right.x),
          axis(origin.y, ahead.y, right.y),
          {pairs(shade.gain.blue_red), pairs(shade.gain.green_alpha), pairs(shade.haze.blue_red),
           pairs(shade.haze.green_alpha)}};
}

// One side of a mip level.
struct Extent {
  Extent() = default;
  explicit Extent(int texels) : size(texels), one_texel(0xFFFFFFFFU / static_cast<Pixel>(std::max(texels, 2))) {}

  // 65536 over the size, or a little less.
  [[nodiscard]] int inverse() const { return size == 1 ? 0xFFFF : static_cast<int>(one_texel >> 16U); }

  int size = 0;
  Pixel one_texel = 0;  // in wrapping units. With one texel to a repeat, any step will do
};

HWY_INLINE Channels both(int low, int high) {
  return hn::BitCast(kChannels, hn::Set(kPixels, static_cast<std::uint16_t>(low) | static_cast<Pixel>(high) << 16U));
}

// A span's way across a mip level. Columns count from the strip's first.
struct Run {
  int left;
  int right;
  int pitch;
  std::array<Extent, 2> extents;  // u and v
  std::array<Pixel, 2> start;
  std::array<Pixel, 2> step;

  [[nodiscard]] int first_group() const { return left & -kLanes; }

  // Takes x and y, in the halves of each lane, round into the level.
  [[nodiscard]] HWY_INLINE Channels wrapped(Channels texels) const {
    const Channels sizes = both(extents[0].size, extents[1].size);
    const Channels nearly = texels - hn::MulHigh(texels, both(extents[0].inverse(), extents[1].inverse())) * sizes;
    return hn::Min(nearly, nearly - sizes);
  }

  [[nodiscard]] HWY_INLINE Pixels offsets_of(Channels texels) const {
    return hn::BitCast(kPixels, hn::WidenMulPairwiseAdd(kInts, hn::BitCast(kSignedChannels, texels),
                                                        hn::BitCast(kSignedChannels, both(1, pitch))));
  }
};

// A span on its way through the three passes.
struct Job {
  Pixel* samples;    // the offsets of texels at first, and then their shaded colours
  Pixel* fractions;  // for a smooth span, the weight of each sample's second texel
  int count;
  // Which sample the first vector of columns starts at, and how that moves with each column, in fixed point.
  // A crisp span's sample is the sum of the whole parts of x and y; a smooth span uses x alone, and its y is the offset
  // of the second texel.
  int x;
  int x_step;
  int y;
  int y_step;
  int first;  // the number of the first sample, counted from the strip's edge
};

// `next()` gives the pixels of each vector of columns in turn.
HWY_INLINE void fill(const Target& target, RowSpan span, auto next) {
  int column = span.left & -kLanes;
  Pixel* to = target.at(column, span.row);
  const auto put_part = [&] {
    const Ints columns = hn::Iota(kInts, column);
    store_where(hn::AndNot(columns < ints(span.left), columns < ints(span.right)), next(), to);
  };
  if (column < span.left) {
    put_part();
    column += kLanes;
    to += kLanes;
  }
  for (; column + kLanes <= span.right; column += kLanes, to += kLanes) hn::StoreU(next(), kPixels, to);
  if (column < span.right) put_part();
}

// A wrapping position as a fixed-point count of texels.
HWY_INLINE Ints in_texels(Pixels position, int size) {
  return hn::ShiftRight<3>(hn::BitCast(kInts, hn::ShiftRight<13>(position)) * ints(size));
}

// One axis of a row, flipped if need be so that it counts upwards.
struct Axis {
  int start;  // in fixed-point texels, and less than one
  int step;
  int first_texel;  // with enough whole repeats added that a row cannot count down past zero
  int direction;

  HWY_INLINE Axis(Pixel position, Pixel per_column, Extent extent) {
    const auto fixed = static_cast<int>((std::int64_t{position} * extent.size) >> kFractionBits);
    const auto signed_step =
        static_cast<int>(std::int64_t{static_cast<std::int32_t>(per_column)} * extent.size / kOneTexel);
    start = (signed_step < 0 ? ~fixed : fixed) & (kOneTexel - 1);
    step = std::abs(signed_step);
    first_texel = (fixed >> kFractionBits) + extent.size * (extent.inverse() / 64 + 1);
    direction = signed_step < 0 ? -1 : 1;
  }
};

// With both axes counting upwards, the k-th texel that a line enters is the one whose x + y is k, and the line is
// inside it where its own x + y is k + 1. So the texels can be listed by stepping evenly, and found again by a sum.
HWY_INLINE void list_crisp(const Run& run, Job& job) {
  const Axis x(run.start[0], run.step[0], run.extents[0]);
  const Axis y(run.start[1], run.step[1], run.extents[1]);
  const auto sum_at = [&](int column) {
    return ((x.start + column * x.step) >> kFractionBits) + ((y.start + column * y.step) >> kFractionBits);
  };
  const int first = sum_at(run.first_group());
  const int count = sum_at(run.right - 1) - first + 1;
  Pixel* const to = job.samples;
  job = {to,     job.fractions,
         count,  x.start + run.first_group() * x.step - first * kOneTexel,
         x.step, y.start + run.first_group() * y.step,
         y.step, first};
  const float x_share = static_cast<float>(x.step) / static_cast<float>(std::max(x.step + y.step, 1));
  const float x_first =
      (static_cast<float>(x.start) + static_cast<float>(kOneTexel - x.start - y.start) * x_share) / kOneTexel;
  const Channels firsts = both(x.first_texel, y.first_texel);
  const Channels directions = both(x.direction, y.direction);
  Ints sum = hn::Iota(kInts, first);
  for (int i = 0; i < count; i += kLanes, sum += ints(kLanes)) {
    const Ints across = truncated(floats(x_first) + to_floats(sum) * floats(x_share));
    hn::Store(run.offsets_of(run.wrapped(firsts + paired(across, sum - across) * directions)), kPixels, to + i);
  }
}

// `finish(texels, index)` shades a vector of samples.
HWY_INLINE void fetch_crisp(const Job job, const Pixel* texels, auto finish) {
  for (int i = 0; i < job.count; i += kLanes) {
    hn::Store(finish(widen(gather<1>(kPixels, texels, job.samples + i)), i), kPixels, job.samples + i);
  }
}

HWY_INLINE void stretch_crisp(const Target& target, const RowSpan& span, Job at) {
  Ints xs = ints(at.x) + hn::Iota(kInts, 0) * ints(at.x_step);
  Ints ys = ints(at.y) + hn::Iota(kInts, 0) * ints(at.y_step);
  const auto fill_by = [&](auto look_up) HWY_ATTR {
    fill(target, span, [&]() HWY_ATTR {
      const Ints samples = hn::ShiftRight<kFractionBits>(xs) + hn::ShiftRight<kFractionBits>(ys);
      xs += ints(at.x_step * kLanes);
      ys += ints(at.y_step * kLanes);
      return look_up(at.samples + hn::GetLane(samples), samples - hn::BroadcastLane<0>(samples));
    });
  };
  if ((at.x_step + at.y_step) * (kLanes - 1) > (kLanes - 2) * kOneTexel)
    return fill_by([](const Pixel* from, Ints offsets) HWY_ATTR { return pick(from, offsets); });
  fill_by([](const Pixel* from, Ints offsets) HWY_ATTR {
    return hn::TableLookupLanes(hn::LoadU(kPixels, from), hn::IndicesFromVec(kPixels, offsets));
  });
}

// Samples where the line passes texel centres along the axis that it runs most nearly along. Each sample then blends
// only two texels, and blending between samples completes the bilinear filter.
HWY_INLINE void list_smooth(const Run& run, Job& job) {
  const std::array sizes{run.extents[0].size, run.extents[1].size};
  const auto speed = [&](std::size_t axis) {
    return std::abs(std::int64_t{static_cast<std::int32_t>(run.step[axis])}) * sizes[axis];
  };
  const std::size_t major = speed(0) > speed(1) ? 0 : 1;
  const std::size_t minor = 1 - major;
  const auto from_centres = [&](std::size_t axis) { return run.start[axis] - run.extents[axis].one_texel / 2; };
  Axis along(from_centres(major), run.step[major], run.extents[major]);
  if (along.direction < 0) ++along.first_texel;
  const float aside_per_unit =
      static_cast<float>(static_cast<std::int32_t>(run.step[minor])) / static_cast<float>(std::max(along.step, 1));
  const auto aside_over = [&](int units) {
    return static_cast<Pixel>(static_cast<std::int64_t>(aside_per_unit * static_cast<float>(units)));
  };
  const Pixels aside_start = hn::Set(kPixels, from_centres(minor) - aside_over(along.start));
  const Pixels aside_step = hn::Set(kPixels, aside_over(kOneTexel));

  const int start = along.start + run.first_group() * along.step;
  const int first = start >> kFractionBits;
  const int count = ((along.start + (run.right - 1) * along.step) >> kFractionBits) - first + 2;
  job = {job.samples, job.fractions, count, start & (kOneTexel - 1), along.step, major == 0 ? run.pitch : 1, 0, first};
  const Ints k = hn::Iota(kInts, first);
  Ints whole = ints(along.first_texel) + k * ints(along.direction);
  Pixels position = aside_start + hn::BitCast(kPixels, k) * aside_step;
  for (int i = 0; i < count; i += kLanes) {
    const Ints aside = in_texels(position, sizes[minor]);
    const Ints aside_whole = hn::ShiftRight<kFractionBits>(aside);
    hn::Store(run.offsets_of(run.wrapped(major == 0 ? paired(whole, aside_whole) : paired(aside_whole, whole))),
              kPixels, job.samples + i);
    whole += ints(along.direction * kLanes);
    position += aside_step * hn::Set(kPixels, kLanes);
    hn::Store(hn::BitCast(kPixels, weight_of(aside)), kPixels, job.fractions + i);
  }
}

HWY_INLINE void fetch_smooth(const Job job, const Pixel* texels, auto finish) {
  for (int i = 0; i < job.count; i += kLanes) {
    const Channels weight = hn::BitCast(kChannels, hn::Load(kPixels, job.fractions + i));
    const Wide texel = job.y == 1 ? gather_between(texels, job.samples + i, weight)
                                  : mix(widen(gather<1>(kPixels, texels, job.samples + i)),
                                        widen(gather<1>(kPixels, texels + job.y, job.samples + i)), weight);
    hn::Store(finish(texel, i), kPixels, job.samples + i);
  }
}

HWY_INLINE void stretch_smooth(const Target& target, const RowSpan& span, Job at) {
  const Ints lanes = hn::Iota(kInts, 0) * ints(at.x_step);
  fill(target, span, [&]() HWY_ATTR {
    const Pixel* from = at.samples + (at.x >> kFractionBits);
    const Ints place = lanes + ints(at.x & (kOneTexel - 1));
    const auto offsets = hn::IndicesFromVec(kPixels, hn::ShiftRight<kFractionBits>(place));
    at.x += at.x_step * kLanes;
    return mix(hn::TableLookupLanes(hn::LoadU(kPixels, from), offsets),
               hn::TableLookupLanes(hn::LoadU(kPixels, from + 1), offsets), place);
  });
}

// The light along a span, read from its chart at evenly spaced probes and blended between them for each sample.
class RowLight {
 public:
  // `memory` is for the probes' gains: blue and red, and `kSecondHalf` further on, green.
  HWY_INLINE Pixel* probe(const Target& target, const Plane& plane, const RowSpan& span, float depth, bool crisp,
                          const Job& job, Wide gain, Pixel* memory) {
    constexpr float kProbesPerTexel = 1.25F;
    const Scene& scene = target.view.scene;
    const Lens& lens = target.view.projection.lens;
    const Chart& chart = scene.world.charts[plane.chart];
    const auto& [origin, ahead, right] = plane.on_chart;
    const auto columns = static_cast<float>(span.right - 1 - span.left);
    const Vec2 start = origin + (ahead + right * lens.ray_slope(span.left)) * depth;
    const Vec2 way = right * (depth * columns / lens.focal);
    const float samples_per_column = static_cast<float>(job.x_step + job.y_step) / kOneTexel;
    const float samples = samples_per_column * columns;
    const float texels = std::max(std::abs(way.x), std::abs(way.y));
    last_ = std::max(std::floor(std::min(texels * kProbesPerTexel + 1, samples)), 1.0F);
    per_sample_ = last_ / std::max(samples, 1e-3F);
    const float first_sample = static_cast<float>(crisp ? job.x + job.y - kOneTexel : job.x) / kOneTexel;
    first_ = -(first_sample + samples_per_column * static_cast<float>(span.left % kLanes)) * per_sample_;
    gains_ = memory;

    const Pixel* light = &scene.state.light[chart.first_texel];
    for (int i = 0; i <= static_cast<int>(last_); i += kLanes, memory += kLanes) {
      const Floats share = hn::Iota(kFloats, i) * floats(1 / last_);
      const Floats x = hn::Clamp(floats(start.x) + share * floats(way.x), floats(0),
                                 floats(static_cast<float>(chart.width) - 1.01F));
      const Floats y = hn::Clamp(floats(start.y) + share * floats(way.y), floats(0),
                                 floats(static_cast<float>(chart.height) - 1.01F));
      hn::Store(hn::BitCast(kPixels, truncated(y) * ints(chart.width) + truncated(x)), kPixels, memory);
      const Channels across = weight_of(to_fixed(fraction_of(x)));
      const Wide lit = half_gain(
          gain, mix(gather_between(light, memory, across), gather_between(light + chart.width, memory, across),
                    weight_of(to_fixed(fraction_of(y)))));
      hn::Store(hn::BitCast(kPixels, lit.blue_red), kPixels, memory);
      hn::Store(hn::BitCast(kPixels, lit.green_alpha), kPixels, memory + kSecondHalf);
    }
    return memory;
  }

  [[nodiscard]] HWY_INLINE Wide gain_for(int sample) const {
    const float lowest = std::clamp(first_ + per_sample_ * static_cast<float>(sample), 0.0F, last_);
    const Pixel* from = gains_ + static_cast<int>(lowest);
    const Floats place =
        hn::Clamp(floats(first_) + floats(per_sample_) * hn::Iota(kFloats, sample), floats(0), floats(last_));
    const Ints fixed = to_fixed(place) - ints(static_cast<int>(lowest) * kOneTexel);
    const auto offsets = hn::IndicesFromVec(kPixels, hn::Min(hn::ShiftRight<kFractionBits>(fixed), ints(kLanes - 1)));
    const auto at = [&](const Pixel* gains) HWY_ATTR {
      return hn::BitCast(kChannels, hn::TableLookupLanes(hn::LoadU(kPixels, gains), offsets));
    };
    return doubled(
        mix(Wide{at(from), at(from + kSecondHalf)}, Wide{at(from + 1), at(from + kSecondHalf + 1)}, weight_of(fixed)));
  }

 private:
  static constexpr std::ptrdiff_t kSecondHalf = kBufferSize;

  const Pixel* gains_;
  float first_;  // the probe that sample 0 is at
  float per_sample_;
  float last_;
};

// Each pass does all the rows before the next begins. That keeps chains of dependent work short, and nothing is read
// straight after it was written, which would stall.
HWY_INLINE void fill_rows(const Target& target, const Plane& plane, std::span<const RowSpan> rows) {
  const World& world = target.view.scene.world;
  const MipLevel* levels = &world.mip_levels[world.textures[plane.texture].levels.first];
  const RowLanes lanes = prepare(target, plane, rows);
  const auto count = static_cast<int>(rows.size());
  alignas(64) std::array<Pixel, kBufferSize> samples;
  alignas(64) std::array<Pixel, kBufferSize> fractions;
  LaneArray<Job> jobs;
  std::array<Extent, 2> extents;
  for (int i = 0, used = 0; i < count; ++i) {
    const RowSpan& span = rows.data()[i];
    const MipLevel& level = levels[lanes.level[i]];
    if (i == 0 || lanes.level[i] != lanes.level[i - 1]) extents = {Extent(level.width), Extent(level.height)};
    const Run run{span.left - target.first_column,      span.right - target.first_column,  level.pitch(), extents,
                  {lanes.u.start[i], lanes.v.start[i]}, {lanes.u.step[i], lanes.v.step[i]}};
    Job& job = jobs.data()[i] = {samples.data() + used, fractions.data() + used};
    lanes.crisp[i] != 0 ? list_crisp(run, job) : list_smooth(run, job);
    used += (job.count + kLanes - 1) & -kLanes;
  }
  alignas(64) std::array<Pixel, 2 * kBufferSize> gains;
  LaneArray<RowLight> lights;
  Pixel* next_gains = gains.data();
  for (int i = 0; plane.chart != kNone && i < count; ++i) {
    next_gains = lights.data()[i].probe(target, plane, rows.data()[i], lanes.depth[i], lanes.crisp[i] != 0, jobs[i],
                                        lanes.shade_of(i).gain, next_gains);
  }
  for (int i = 0; i < count; ++i) {
    const RowSpan span = rows.data()[i];
    for (int column = span.left; column < span.right; column += kBandWidth) hwy::Prefetch(target.at(column, span.row));
    const Pixel* texels = &world.texels[levels[lanes.level[i]].first_texel];
    const Shade shade = lanes.shade_of(i);
    const Job job = jobs[i];
    const auto fetch = [&](auto finish) HWY_ATTR {
      lanes.crisp[i] != 0 ? fetch_crisp(job, texels, finish) : fetch_smooth(job, texels, finish);
    };
    if (plane.chart == kNone) {
      fetch([&](Wide texel, int) HWY_ATTR { return shaded<false>(texel, shade); });
      continue;
    }
    fetch([&, light = lights[i]](Wide texel, int sample) HWY_ATTR {
      return shaded<false>(texel, {light.gain_for(sample), shade.haze},
                           dithering(hn::Iota(kInts, job.first + sample), span.row));
    });
  }
  for (int i = 0; i < count; ++i) {
    lanes.crisp[i] != 0 ? stretch_crisp(target, rows.data()[i], jobs[i])
                        : stretch_smooth(target, rows.data()[i], jobs[i]);
  }
}

HWY_FLATTEN void fill_plane(const Target& target, const Plane& plane, std::span<const RowSpan> rows) {
  for (std::size_t first = 0; first < rows.size(); first += kLanes) {
    fill_rows(target, plane, rows.subspan(first, std::min<std::size_t>(rows.size() - first, kLanes)));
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
