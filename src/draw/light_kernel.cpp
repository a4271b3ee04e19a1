// The light that shafts bring to points, with exact soft shadows.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/light_kernel.cpp"
#include <hwy/foreach_target.h>

#include <cstring>

#include "draw/exposure.hpp"
#include "draw/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace liminal::HWY_NAMESPACE {
namespace {

// Pillars that shade one small patch from one light. Past this many, the shadows of the rest are not joined up
// exactly, but multiplied.
constexpr int kMostPillars = 12;

// Points in a light's frame.
struct Points {
  Floats x;
  Floats y;
  Floats z;
};

// The part of a light's diameter that is still in view, from -1 to 1.
struct Interval {
  Floats low;
  Floats high;
};

// These two are good to 12 bits on x86 and to 8 on Arm, so they only scale results and never feed a difference.
HWY_INLINE Floats inverse_root(Floats value) { return hn::ApproximateReciprocalSqrt(value + floats(1e-12F)); }
HWY_INLINE Floats inverse_of(Floats value) { return hn::ApproximateReciprocal(value); }

HWY_INLINE Floats positive_part(Floats value) { return hn::Max(value, floats(0)); }

HWY_INLINE Floats sum_of_products(Floats a, Floats b, Floats c, Floats d) { return hn::MulAdd(a, b, c * d); }

// The line from a point past a corner passes the light at some share of its radius. Rays on one side of it are clear.
HWY_INLINE void pass_corner(const Obstacle& corner, const Points& p, float per_radius, Interval& seen) {
  const bool is_left = corner.kind == Obstacle::Kind::kLeftCorner;
  const Floats dx = floats(corner.at.x) - p.x;
  const Floats dy = floats(corner.at.y) - p.y;
  Floats clear = (p.x * dy - p.y * dx) * inverse_root(dx * dx + dy * dy) * floats(is_left ? per_radius : -per_radius);
  auto behind_point = dx * p.x + dy * p.y > floats(0);
  if (corner.beside_light) {  // the half of the light that is already through the opening need not pass it
    const auto short_of_corner = dx * floats(corner.at.x) + dy * floats(corner.at.y) > floats(0);
    clear = hn::IfThenElse(hn::And(short_of_corner, clear > floats(-1)), floats(1), clear);
    behind_point = hn::MaskFalse(kFloats);
  }
  const auto cuts_high = is_left ? hn::Not(behind_point) : behind_point;
  seen.high = hn::IfThenElse(cuts_high, hn::Min(seen.high, clear), seen.high);
  seen.low = hn::IfThenElse(cuts_high, seen.low, hn::Max(seen.low, hn::Neg(clear)));
}

// The height at which the line from a point over a sill or under a lintel meets the light, in its radii.
HWY_INLINE Floats height_at_light(const Obstacle& level, const Points& p, float per_radius) {
  const Floats beyond =
      hn::Max(p.x * floats(level.at.x) + p.y * floats(level.at.y) - floats(level.size), floats(1e-4F));
  return (floats(level.height) + (floats(level.height) - p.z) * floats(level.size) / beyond) * floats(per_radius);
}

// Where the two tangents from a point to a pillar pass the light.
HWY_INLINE Interval hidden_by(const Obstacle& pillar, const Points& p, float per_radius) {
  const Floats dx = floats(pillar.at.x) - p.x;
  const Floats dy = floats(pillar.at.y) - p.y;
  const Floats radius = floats(pillar.size);
  const Floats squared = hn::Max(sum_of_products(dx, dx, dy, dy), radius * radius);
  const Floats tangent_length = hn::Sqrt(hn::Abs(hn::NegMulAdd(radius, radius, squared)));
  // The sine and cosine of the angle between pillar and light, times the distances to both.
  const Floats aside = hn::MulSub(p.x, dy, p.y * dx);
  const Floats towards = hn::Neg(sum_of_products(p.x, dx, p.y, dy));
  const Floats scale = inverse_of(squared) * floats(per_radius);
  const auto beyond_light = sum_of_products(p.x, floats(pillar.at.x), p.y, floats(pillar.at.y)) < floats(0);
  const auto tangent = [&](Floats signed_radius) HWY_ATTR {
    const auto points_away = towards * tangent_length < aside * signed_radius;
    const Floats share = hn::MulAdd(towards, signed_radius, aside * tangent_length) * scale;
    return hn::IfThenElse(hn::Or(points_away, beyond_light), hn::CopySign(floats(1), aside), share);
  };
  return {tangent(hn::Neg(radius)), tangent(radius)};
}

HWY_INLINE Floats share_beside(Interval hidden) {
  const Floats covered = hn::Max(hn::Min(hidden.high, floats(1)) - hn::Max(hidden.low, floats(-1)), floats(0));
  return hn::NegMulAdd(covered, floats(0.5F), floats(1));
}

// The union of the intervals that pillars hide. Sorting their starts and their ends separately leaves it as it was.
class Hidden {
 public:
  HWY_INLINE void add(Interval interval, int count) {
    for (int i = 0; i < count; ++i) {
      const Interval known{starts_[i], ends_[i]};
      starts_[i] = hn::Min(known.low, interval.low);
      ends_[i] = hn::Min(known.high, interval.high);
      interval = {hn::Max(known.low, interval.low), hn::Max(known.high, interval.high)};
    }
    starts_[count] = interval.low;
    ends_[count] = interval.high;
  }

  [[nodiscard]] HWY_INLINE Floats width_left_of(Interval seen, int count) const {
    Floats width = floats(0);
    for (int i = 0; i < count; ++i) {
      width += positive_part(hn::Min(starts_[i], seen.high) - seen.low);
      seen.low = hn::Max(seen.low, ends_[i]);
    }
    return width + positive_part(seen.high - seen.low);
  }

 private:
  Floats starts_[kMostPillars];  // NOLINT(modernize-avoid-c-arrays): std::array would drop the vectors' attributes
  Floats ends_[kMostPillars];    // NOLINT(modernize-avoid-c-arrays)
};

HWY_INLINE Floats share_in_view(std::span<const Obstacle* const> obstacles, const Points& p, float per_width,
                                float per_height) {
  Interval across{floats(-1), floats(1)};
  Interval up = across;
  Hidden hidden;
  int pillars = 0;
  Floats share = floats(0.25F);
  for (const Obstacle* obstacle : obstacles) {
    if (obstacle->kind == Obstacle::Kind::kSill) {
      up.low = hn::Max(up.low, height_at_light(*obstacle, p, per_height));
    } else if (obstacle->kind == Obstacle::Kind::kLintel) {
      up.high = hn::Min(up.high, height_at_light(*obstacle, p, per_height));
    } else if (obstacle->kind != Obstacle::Kind::kPillar) {
      pass_corner(*obstacle, p, per_width, across);
    } else if (const Interval interval = hidden_by(*obstacle, p, per_width); pillars < kMostPillars) {
      hidden.add(interval, pillars++);
    } else {
      share *= share_beside(interval);
    }
  }
  return share * hidden.width_left_of(across, pillars) * positive_part(up.high - up.low);
}

// The same where there are only pillars, and their number is known.
template <int kCount>
struct AmongPillars {
  HWY_INLINE Floats operator()(const Points& p) const {
    Hidden hidden;
    HWY_UNROLL(4)
    for (int i = 0; i < kCount; ++i) hidden.add(hidden_by(*pillars[i], p, per_width), i);
    return hidden.width_left_of({floats(-1), floats(1)}, kCount) * floats(0.5F);
  }

  const Obstacle* const* pillars;
  float per_width;
};

// A light's strength and shape, and where the probes are in its frame.
struct Shining {
  Vec2 origin;
  Vec2 across;
  Vec2 other;
  float z;
  float rise;
  Vec2 normal;
  float normal_z;
  float outwards;
  float wrap;
  float per_reach_squared;
  float core_squared;
  Colour colour;
  float per_width;
  float per_height;
  bool is_aimed;
  bool is_panel;
  Vec2 axis;
  float edge;
};

HWY_INLINE Shining shining_of(const Light& light, const Shaft& shaft, const Probes& probes) {
  constexpr float kBounceWrap = 0.65F;
  const Pose& source = shaft.source;
  return {.origin = shaft.local(probes.origin - source.position),
          .across = shaft.local(probes.across),
          .other = shaft.local(probes.other),
          .z = (probes.z - source.z) * shaft.per_scale,
          .rise = probes.rise * shaft.per_scale,
          .normal = shaft.local(probes.normal) * source.scale,
          .normal_z = probes.normal_z,
          .outwards = probes.outwards * source.scale,
          .wrap = std::max(probes.wrap, light.kind == Light::Kind::kBounce ? kBounceWrap : 0),
          .per_reach_squared = 1 / (light.reach * light.reach),
          .core_squared = light.core * light.core + 1e-6F,
          .colour = light.colour * light.level,
          .per_width = 1 / shaft.radius,
          .per_height = 1 / std::max(light.radius, shaft.radius),
          .is_aimed = light.kind == Light::Kind::kSpot || light.kind == Light::Kind::kPanel,
          .is_panel = light.kind == Light::Kind::kPanel,
          .axis = shaft.axis,
          .edge = shaft.cone.x};
}

// How much of a light goes towards each point, given one over its distance.
HWY_INLINE Floats emission(const Shining& light, const Points& p, Floats squared, Floats inverse) {
  if (light.is_panel) return positive_part(hn::Neg(p.z) * inverse);
  // A narrow cone needs the cosine in full.
  const Floats cosine =
      sum_of_products(p.y, floats(light.axis.x), p.z, floats(light.axis.y)) / hn::Sqrt(squared + floats(1e-12F));
  const Floats inside = positive_part((cosine - floats(light.edge)) * floats(1 / (1 - light.edge)));
  return inside * inside;
}

// Sets `result` to `base(channel, probe)` plus this light, of which `share_seen(points)` is in view.
template <bool kAngleMatters>
HWY_INLINE void add_light(const Shining light, const Probes probes, auto share_seen, auto base, Irradiance& result) {
  for (int i = 0; i < probes.count; i += kLanes) {
    const Floats s = hn::LoadU(kFloats, probes.s + i);
    const Floats t = hn::LoadU(kFloats, probes.t + i);
    const auto along = [&](float start, float per_s, float per_t) HWY_ATTR {
      return hn::MulAdd(s, floats(per_s), hn::MulAdd(t, floats(per_t), floats(start)));
    };
    const Points p{along(light.origin.x, light.across.x, light.other.x),
                   along(light.origin.y, light.across.y, light.other.y),
                   hn::MulAdd(hn::LoadU(kFloats, probes.row + i), floats(light.rise), floats(light.z))};
    const Floats squared = hn::MulAdd(p.x, p.x, sum_of_products(p.y, p.y, p.z, p.z));
    const Floats ratio = squared * floats(light.per_reach_squared);
    const Floats window = hn::Max(hn::NegMulAdd(ratio, ratio, floats(1)), floats(0));
    Floats amount = window * window * inverse_of(squared + floats(light.core_squared));
    if constexpr (kAngleMatters) {
      const Floats inverse = inverse_root(squared);
      const Floats normal_x = along(light.normal.x, light.across.x * light.outwards, light.other.x * light.outwards);
      const Floats normal_y = along(light.normal.y, light.across.y * light.outwards, light.other.y * light.outwards);
      const Floats away = hn::MulAdd(p.z, floats(light.normal_z), sum_of_products(p.x, normal_x, p.y, normal_y));
      amount *= hn::Max(hn::NegMulAdd(away * inverse, floats(1 - light.wrap), floats(light.wrap)), floats(0));
      if (light.is_aimed) amount *= emission(light, p, squared, inverse);
    }
    amount *= share_seen(p);
    const auto add = [&](std::size_t channel, float strength) HWY_ATTR {
      hn::Store(hn::MulAdd(amount, floats(strength), base(channel, i)), kFloats, result.channels[channel].data() + i);
    };
    add(0, light.colour.r);
    add(1, light.colour.g);
    add(2, light.colour.b);
  }
}

// The commonest cases get loops of their own, with no branch inside.
HWY_INLINE void add_entry(const Shining& light, std::span<const Obstacle* const> obstacles, const Probes& probes,
                          auto base, Irradiance& result) {
  const auto in_view = [&](const Points& p)
                           HWY_ATTR { return share_in_view(obstacles, p, light.per_width, light.per_height); };
  const auto wholly = [](const Points&) HWY_ATTR { return floats(1); };
  if (light.wrap < 1 || light.is_aimed) {
    return obstacles.empty() ? add_light<true>(light, probes, wholly, base, result)
                             : add_light<true>(light, probes, in_view, base, result);
  }
  const auto add = [&](auto share_seen) HWY_ATTR { add_light<false>(light, probes, share_seen, base, result); };
  const auto is_pillar = [](const Obstacle* obstacle) { return obstacle->kind == Obstacle::Kind::kPillar; };
  switch (std::ranges::all_of(obstacles, is_pillar) ? obstacles.size() : SIZE_MAX) {
    case 0:
      return add(wholly);
    case 1:
      return add(AmongPillars<1>{obstacles.data(), light.per_width});
    case 2:
      return add(AmongPillars<2>{obstacles.data(), light.per_width});
    case 3:
      return add(AmongPillars<3>{obstacles.data(), light.per_width});
    default:
      return add(in_view);
  }
}

HWY_FLATTEN void shine(const Scene& scene, const Exposure& exposure, const Probes& probes, Colour ambient,
                       Irradiance& result) {
  const auto ambient_part = [ambient](std::size_t channel, int)
                                HWY_ATTR { return floats(std::array{ambient.r, ambient.g, ambient.b}[channel]); };
  const auto so_far = [&](std::size_t channel, int i)
                          HWY_ATTR { return hn::Load(kFloats, result.channels[channel].data() + i); };
  const auto entries = exposure.entries();
  for (std::size_t channel = 0; entries.empty() && channel < 3; ++channel) {
    std::fill_n(result.channels[channel].data(), probes.count, hn::GetLane(ambient_part(channel, 0)));
  }
  for (const Exposure::Entry& entry : entries) {
    const Shining light = shining_of(scene.state.lights[entry.shaft->light], *entry.shaft, probes);
    &entry == entries.data() ? add_entry(light, exposure.obstacles_of(entry), probes, ambient_part, result)
                             : add_entry(light, exposure.obstacles_of(entry), probes, so_far, result);
  }
}

// From 0 to 1, and evenly spread over any small area.
constexpr float noise_at(int x, int y) {
  return static_cast<float>((x * kDitherAcross + y * kDitherDown) & 0xFFFF) * 0x1p-16F;
}

HWY_FLATTEN void store_tile(const Tile& tile, const Irradiance& added, const Pixel* base, Pixel* texels) {
  constexpr int kSide = Tile::kSide;
  static constexpr auto kNoise =
      each_probe<std::size_t{kSide} * kSide>([](int i) { return 0.999F * noise_at(i % kSide, i / kSide); });
  const auto for_each_run = [&](auto copy) {
    for (int y = 0; y < kSide; ++y) {
      const auto used = static_cast<std::uint8_t>(tile.texels >> (y * kSide));
      const std::size_t first = tile.first_texel + static_cast<Index>(y * tile.pitch);
      if (used == 0xFF) copy(first, y * kSide, std::integral_constant<std::size_t, kSide>());
      for (unsigned rest = used == 0xFF ? 0 : used; rest != 0; rest &= rest - 1) {
        const int x = std::countr_zero(rest);
        copy(first + static_cast<std::size_t>(x), y * kSide + x, std::integral_constant<std::size_t, 1>());
      }
    }
  };
  alignas(64) std::array<Pixel, std::size_t{kSide} * kSide> own{};
  for_each_run([&](std::size_t texel, int probe, auto count) {
    std::memcpy(own.data() + probe, base + texel, count * sizeof(Pixel));
  });
  for (int i = 0; i < kSide * kSide; i += kLanes) {
    const Pixels before = hn::Load(kPixels, own.data() + i);
    const Floats openness =
        to_floats(hn::BitCast(kInts, hn::ShiftRight<24>(before))) * floats(Chart::kUnit * Chart::kUnit / 255);
    const Floats noise = hn::LoadU(kFloats, kNoise.data() + i);
    const auto channel = [&](std::size_t index, int shift) HWY_ATTR {
      const Floats root = to_floats(hn::BitCast(kInts, hn::ShiftRightSame(before, shift)) & ints(0xFF));
      const Floats sum = hn::Sqrt(root * root + hn::Load(kFloats, added.channels[index].data() + i) * openness);
      return hn::ShiftLeftSame(hn::BitCast(kPixels, truncated(hn::Min(sum + noise, floats(255)))), shift);
    };
    hn::Store((before & hn::Set(kPixels, 0xFF000000)) | channel(0, 16) | channel(1, 8) | channel(2, 0), kPixels,
              own.data() + i);
  }
  for_each_run([&](std::size_t texel, int probe, auto count) {
    std::memcpy(texels + texel, own.data() + probe, count * sizeof(Pixel));
  });
}

HWY_FLATTEN void develop(const Irradiance& light, std::span<const Columns> rows, Pixel* to, std::ptrdiff_t stride) {
  static constexpr auto kNoise =
      each_probe<Probes::kMost>([](int i) { return 0.85F * noise_at(i % kDevelopedWidth, i / kDevelopedWidth); });
  int probe = 0;
  for (const Columns wanted : rows) {
    for (int x = 0; x < kDevelopedWidth; x += kLanes, probe += kLanes) {
      const Floats noise = hn::LoadU(kFloats, kNoise.data() + probe);
      const auto channel = [&](std::size_t index) HWY_ATTR {
        const Floats amount = hn::Load(kFloats, light.channels[index].data() + probe);
        const Floats scale = floats(1.0F / (255 * 255));
        const Floats gain = hn::ApproximateReciprocalSqrt(hn::MulAdd(amount, scale, scale) * amount);
        return truncated(hn::Min(hn::MulAdd(amount, gain, noise), floats(255)));
      };
      const Ints colour = hn::Or3(hn::ShiftLeft<16>(channel(0)), hn::ShiftLeft<8>(channel(1)), channel(2));
      const Pixels pixels = hn::BitCast(kPixels, colour) | hn::Set(kPixels, 0xFF000000);
      if (x >= wanted.left && x + kLanes <= wanted.right) {
        hn::StoreU(pixels, kPixels, to + x);
      } else if (x < wanted.right && x + kLanes > wanted.left) {  // on most processors it rewrites the other lanes
        const Ints columns = hn::Iota(kInts, x);
        const Mask inside = hn::AndNot(columns < ints(wanted.left), columns < ints(wanted.right));
        hn::BlendedStore(pixels, hn::RebindMask(kPixels, inside), kPixels, to + x);
      }
    }
    to += stride;
  }
}

}  // namespace
}  // namespace liminal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace liminal {

HWY_EXPORT(shine);
HWY_EXPORT(store_tile);
HWY_EXPORT(develop);

void shine(const Scene& scene, const Exposure& exposure, const Probes& probes, Colour ambient, Irradiance& result) {
  HWY_DYNAMIC_DISPATCH(shine)(scene, exposure, probes, ambient, result);
}
void store_tile(const Tile& tile, const Irradiance& added, const Pixel* base, Pixel* texels) {
  HWY_DYNAMIC_DISPATCH(store_tile)(tile, added, base, texels);
}
void develop(const Irradiance& light, std::span<const Columns> rows, Pixel* to, std::ptrdiff_t stride) {
  HWY_DYNAMIC_DISPATCH(develop)(light, rows, to, stride);
}

}  // namespace liminal
#endif
