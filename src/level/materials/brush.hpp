// Tools for painting materials from formulas.
#pragma once

#include <algorithm>

#include "core/random.hpp"
#include "liminal/plan.hpp"

namespace liminal::materials {

/// The texel being painted.
struct Spot {
  Vec2 at;      ///< metres from the bottom left
  Vec2 share;   ///< the same, from 0 to 1
  float texel;  ///< its width in metres
  std::uint32_t number;

  /// Clouds that tile, from about -1 to 1, repeated `across` by `up` times over the picture.
  [[nodiscard]] float clouds(int across, int up, int variant = 0) const;

  /// From -1 to 1, and unrelated to its neighbours.
  [[nodiscard]] float grain() const { return 2 * as_fraction(scrambled(number)) - 1; }

  /// How much of the texel is inside a shape, given its distance outside that shape's edge.
  [[nodiscard]] float within(float distance) const { return std::clamp(0.5F - distance / texel, 0.0F, 1.0F); }
};

/// A colour with its opacity. The colour is not multiplied by it.
struct Paint {
  Colour colour;
  float alpha = 1;

  /// Lays another colour over this one.
  void coat(Colour over, float coverage) {
    const float kept = alpha * (1 - coverage);
    alpha = kept + coverage;
    if (coverage > 0) colour = (colour * kept + over * coverage) * (1 / alpha);
  }
};

inline constexpr Paint kClear{{}, 0};

constexpr Colour grey(float level) { return {level, level, level}; }
constexpr Colour blend(Colour a, Colour b, float share) { return a * (1 - share) + b * share; }

constexpr float ramp(float from, float to, float value) {
  const float t = std::clamp((value - from) / (to - from), 0.0F, 1.0F);
  return t * t * (3 - 2 * t);
}

/// The signed distance to the nearest multiple of `period`.
inline float off_grid(float value, float period) { return value - period * std::floor(value / period + 0.5F); }

/// From -1 to 1, and the same all over one tile of a grid.
inline float per_tile(float column, float row) {
  const auto whole = [](float value) { return static_cast<std::uint32_t>(static_cast<int>(std::floor(value))); };
  return 2 * as_fraction(scrambled(whole(column) * 7919 + scrambled(whole(row) + 1))) - 1;
}

/// The distance outside a box with rounded corners.
inline float outside_box(Vec2 point, Vec2 centre, Vec2 half_size, float rounding = 0) {
  const Vec2 gap{std::abs(point.x - centre.x) - half_size.x + rounding,
                 std::abs(point.y - centre.y) - half_size.y + rounding};
  return length({std::max(gap.x, 0.0F), std::max(gap.y, 0.0F)}) + std::min(std::max(gap.x, gap.y), 0.0F) - rounding;
}

/// The distance outside a line with round ends, whose radius changes along it.
inline float outside_limb(Vec2 point, Vec2 from, Vec2 to, float from_radius, float to_radius) {
  const float share = std::clamp(dot(point - from, to - from) / dot(to - from, to - from), 0.0F, 1.0F);
  return length(point - from - (to - from) * share) - from_radius - (to_radius - from_radius) * share;
}

/// Roughly the distance outside an ellipse.
inline float outside_oval(Vec2 point, Vec2 centre, Vec2 radii) {
  return (length({(point.x - centre.x) / radii.x, (point.y - centre.y) / radii.y}) - 1) * std::min(radii.x, radii.y);
}

/// The brightness across something round, lit from the front left; `across` runs from -1 to 1.
inline float rounded(float across) {
  const float x = std::clamp(across, -1.0F, 1.0F);
  return 0.5F + 0.5F * std::sqrt(1 - x * x) - 0.12F * x;
}

/// Coats a shape turned on a lathe, between two heights and with a radius at each.
void turn(Paint& paint, const Spot& spot, float centre, Vec2 bottom, Vec2 top, Colour colour);

/// Paints a material `texels_across` wide by asking `formula(Spot)` for each texel's `Colour` or `Paint`.
Material paint(Vec2 size, int texels_across, const auto& formula) {
  const float texel = size.x / static_cast<float>(texels_across);
  const auto texels_up = static_cast<int>(std::lround(size.y / texel));
  Material material{.image = Image(texels_across, texels_up), .size = size};
  std::uint32_t number = 0;
  for (int y = 0; y < texels_up; ++y) {
    for (int x = 0; x < texels_across; ++x) {
      const Vec2 at = Vec2{static_cast<float>(x) + 0.5F, static_cast<float>(texels_up - y) - 0.5F} * texel;
      const Paint result{formula(Spot{at, {at.x / size.x, at.y / size.y}, texel, ++number})};
      material.image.at(x, y) = to_pixel(result.colour, result.alpha);
    }
  }
  return material;
}

Material wallpaper();
Material plaster();
Material whitewash();
Material carpet();
Material ceiling_tiles();
Material floorboards();
Material lino();
Material concrete();
Material brick();
Material pool_tiles();
Material pipes();
Material rock();
Material gravel();
Material water();
Material damask();
Material steel();
Material grass();
Material books();

Material grate();
Material glass();
Material door();
Material exit_sign();
Material painting();
Material plant();
Material cone();
Material lamp();
Material lantern();
Material chair();
Material crystals();
Material stalagmite();
Material figure();
Material key();
Material telephone();
Material duck();
Material tree();
Material pendant();

Material dolls_house();
Material button();
Material clock_face();
Material window();
Material portrait();
Material extinguisher();
Material stain_mark();
Material arrow();
Material rug();

}  // namespace liminal::materials
