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

HWY_INLINE Floats inverse_root(Floats value) { return floats(1) / hn::Sqrt(value + floats(1e-12F)); }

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
  const Floats inverse = inverse_root(dx * dx + dy * dy);
  // These two are the sine and cosine of the angle between pillar and light, times the distance to the light.
  const Floats aside = (p.x * dy - p.y * dx) * inverse;
  const Floats towards = hn::Neg(p.x * dx + p.y * dy) * inverse;
  const Floats sine = hn::Min(floats(pillar.size) * inverse, floats(1));
  const Floats cosine = hn::Sqrt(floats(1) - sine * sine);
  const auto beyond_light = p.x * floats(pillar.at.x) + p.y * floats(pillar.at.y) < floats(0);
  const auto tangent = [&](Floats signed_sine) HWY_ATTR {
    const auto points_away = towards * cosine < aside * signed_sine;
    const Floats share = (aside * cosine + towards * signed_sine) * floats(per_radius);
    return hn::IfThenElse(hn::Or(points_away, beyond_light), hn::CopySign(floats(1), aside), share);
  };
  return {tangent(hn::Neg(sine)), tangent(sine)};
}

HWY_INLINE void insert_sorted(Floats* sorted, int count, Floats value) {
  for (int i = 0; i < count; ++i) {
    const Floats lesser = hn::Min(sorted[i], value);
    value = hn::Max(sorted[i], value);
    sorted[i] = lesser;
  }
  sorted[count] = value;
}

HWY_INLINE Floats share_in_view(std::span<const Obstacle* const> obstacles, const Points& p, float per_width,
                                float per_height) {
  Interval across{floats(-1), floats(1)};
  Interval up = across;
  // Sorting the starts and the ends of intervals separately leaves their union as it was.
  Floats starts[kMostPillars];  // NOLINT(modernize-avoid-c-arrays): std::array would drop the vectors' attributes
  Floats ends[kMostPillars];    // NOLINT(modernize-avoid-c-arrays)
  int pillars = 0;
  Floats share = floats(0.25F);
  for (const Obstacle* obstacle : obstacles) {
    if (obstacle->kind == Obstacle::Kind::kSill) {
      up.low = hn::Max(up.low, height_at_light(*obstacle, p, per_height));
    } else if (obstacle->kind == Obstacle::Kind::kLintel) {
      up.high = hn::Min(up.high, height_at_light(*obstacle, p, per_height));
    } else if (obstacle->kind != Obstacle::Kind::kPillar) {
      pass_corner(*obstacle, p, per_width, across);
    } else if (const Interval hidden = hidden_by(*obstacle, p, per_width); pillars < kMostPillars) {
      insert_sorted(starts, pillars, hidden.low);
      insert_sorted(ends, pillars++, hidden.high);
    } else {
      share *= floats(1) -
               floats(0.5F) * hn::ZeroIfNegative(hn::Min(hidden.high, floats(1)) - hn::Max(hidden.low, floats(-1)));
    }
  }
  Floats width = floats(0);
  for (int i = 0; i < pillars; ++i) {
    width += hn::ZeroIfNegative(hn::Min(starts[i], across.high) - across.low);
    across.low = hn::Max(across.low, ends[i]);
  }
  return share * (width + hn::ZeroIfNegative(across.high - across.low)) * hn::ZeroIfNegative(up.high - up.low);
}

// How much of a light goes towards each point, given one over its distance.
HWY_INLINE Floats emission(const Light& light, Vec2 axis, float edge, const Points& p, Floats inverse) {
  if (light.kind == Light::Kind::kPanel) return hn::ZeroIfNegative(hn::Neg(p.z) * inverse);
  const Floats cosine = (p.y * floats(axis.x) + p.z * floats(axis.y)) * inverse;
  const Floats inside = hn::ZeroIfNegative((cosine - floats(edge)) * floats(1 / (1 - edge)));
  return inside * inside;
}

HWY_INLINE void add_entry(const Light& light, const Shaft& shaft, std::span<const Obstacle* const> obstacles,
                          const Probes& probes, Irradiance& result) {
  constexpr float kBounceWrap = 0.65F;
  const Pose& source = shaft.source;
  const Vec2 origin = source.local_point(probes.origin);
  const Vec2 across = source.local_vector(probes.across);
  const Vec2 other = source.local_vector(probes.other);
  const Vec2 normal = source.local_vector(probes.normal) * source.scale;
  const float z = source.local_height(probes.z);
  const float rise = probes.rise / source.scale;
  const float outwards = probes.outwards * source.scale;
  const float wrap = std::max(probes.wrap, light.kind == Light::Kind::kBounce ? kBounceWrap : 0);
  const bool is_aimed = light.kind == Light::Kind::kSpot || light.kind == Light::Kind::kPanel;
  const Vec2 axis = light.kind == Light::Kind::kSpot ? direction(light.pitch) : Vec2{};
  const float edge = light.kind == Light::Kind::kSpot ? direction(light.cone).x : 0;
  const float per_reach_squared = 1 / (light.reach * light.reach);
  const float core_squared = light.core * light.core + 1e-6F;
  const Colour colour = light.colour * light.level;
  const float per_width = 1 / shaft.radius;
  const float per_height = 1 / std::max(light.radius, shaft.radius);

  for (int i = 0, count = probes.count; i < count; i += kLanes) {
    const Floats s = hn::LoadU(kFloats, probes.s + i);
    const Floats t = hn::LoadU(kFloats, probes.t + i);
    const Floats dx = s * floats(across.x) + t * floats(other.x);
    const Floats dy = s * floats(across.y) + t * floats(other.y);
    const Points p{floats(origin.x) + dx, floats(origin.y) + dy,
                   floats(z) + hn::LoadU(kFloats, probes.row + i) * floats(rise)};
    const Floats squared = p.x * p.x + p.y * p.y + p.z * p.z;
    const Floats ratio = squared * floats(per_reach_squared);
    const Floats window = hn::ZeroIfNegative(floats(1) - ratio * ratio);
    Floats amount = window * window / (squared + floats(core_squared));
    if (wrap < 1 || is_aimed) {
      const Floats inverse = inverse_root(squared);
      const Floats away = p.x * (floats(normal.x) + dx * floats(outwards)) +
                          p.y * (floats(normal.y) + dy * floats(outwards)) + p.z * floats(probes.normal_z);
      amount *= hn::ZeroIfNegative(floats(wrap) - away * inverse * floats(1 - wrap));
      if (is_aimed) amount *= emission(light, axis, edge, p, inverse);
    }
    if (!obstacles.empty()) amount *= share_in_view(obstacles, p, per_width, per_height);
    const auto add = [&](std::size_t channel, float strength) HWY_ATTR {
      float* sum = result.channels[channel].data() + i;
      hn::Store(hn::Load(kFloats, sum) + amount * floats(strength), kFloats, sum);
    };
    add(0, colour.r);
    add(1, colour.g);
    add(2, colour.b);
  }
}

HWY_FLATTEN void shine(const Scene& scene, const Exposure& exposure, const Probes& probes, Colour ambient,
                       Irradiance& result) {
  for (int i = 0; i < probes.count; i += kLanes) {
    hn::Store(floats(ambient.r), kFloats, result.channels[0].data() + i);
    hn::Store(floats(ambient.g), kFloats, result.channels[1].data() + i);
    hn::Store(floats(ambient.b), kFloats, result.channels[2].data() + i);
  }
  for (const Exposure::Entry& entry : exposure.entries()) {
    add_entry(scene.state.lights[entry.shaft->light], *entry.shaft, exposure.obstacles_of(entry), probes, result);
  }
}

// From 0 to 1, and evenly spread over any small area.
HWY_INLINE Floats dither(Ints x, Ints y) {
  return to_floats((x * ints(kDitherAcross) + y * ints(kDitherDown)) & ints(0xFFFF)) * floats(0x1p-16F);
}

HWY_FLATTEN void store_tile(const Tile& tile, const Irradiance& added, const Pixel* base, Pixel* texels) {
  constexpr int kSide = Tile::kSide;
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
    const Ints probe = hn::Iota(kInts, i);
    const Floats noise = dither(probe & ints(kSide - 1), hn::ShiftRight<3>(probe)) * floats(0.999F);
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

HWY_FLATTEN void develop(const Irradiance& light, int row, std::array<Pixel, Probes::kMost>& pixels) {
  for (int i = 0; i < Probes::kMost; i += kLanes) {
    const Floats noise = dither(hn::Iota(kInts, i % 32), ints(row + i / 32)) * floats(0.9F);
    const auto channel = [&](std::size_t index) HWY_ATTR {
      const Floats amount = hn::Min(hn::Load(kFloats, light.channels[index].data() + i), floats(1e3F));
      const Floats shown = amount * hn::ApproximateReciprocalSqrt(hn::MulAdd(amount, amount, amount + floats(1e-12F)));
      return truncated(hn::MulAdd(shown, floats(255), noise));
    };
    const Ints colour = hn::ShiftLeft<16>(channel(0)) | hn::ShiftLeft<8>(channel(1)) | channel(2);
    hn::StoreU(hn::BitCast(kPixels, colour) | hn::Set(kPixels, 0xFF000000), kPixels, pixels.data() + i);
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
void develop(const Irradiance& light, int row, std::array<Pixel, Probes::kMost>& pixels) {
  HWY_DYNAMIC_DISPATCH(develop)(light, row, pixels);
}

}  // namespace liminal
#endif
