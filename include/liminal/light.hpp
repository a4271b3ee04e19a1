// Lights, and the charts that hold the light falling on each surface.
#pragma once

#include "liminal/basics.hpp"

namespace liminal {

/// At distance d, a surface square on to it receives colour * level * (1 - (d / reach)^4)^2 / (d^2 + core^2), times the
/// share of the light that it sees. Lengths are in the light's own frame, so they scale with portals.
struct Light {
  enum class Kind : std::uint8_t {
    kPoint,
    kSpot,
    kPanel,   ///< shines down, by the cosine
    kBounce,  ///< stands in for what the room reflects of another light, and comes from all round
  };

  Pose pose;  ///< a spot shines ahead
  Kind kind = Kind::kPoint;
  Colour colour;    ///< an amount of light, not a displayed colour
  Colour share;     ///< for a bounce, its colour over that of the light before it
  float level = 1;  ///< as it shines now. For one of `World::varying`, that is `power` less any flicker
  float power = 1;
  float goal = 1;    ///< that `power` is fading to
  float fade = 0;    ///< for each tick
  float radius = 0;  ///< which makes its shadows soft
  float core = 0;
  float reach = 10;
  float pitch = 0;    ///< degrees up, for a spot
  float cone = 30;    ///< degrees from a spot's axis to its dark edge
  float flicker = 0;  ///< from steady to mostly off
  Index flicker_seed = 0;
  Index prop = kNone;  ///< that it rides on
  float lift = 0;      ///< above that prop's foot
  bool baked = false;  ///< it is part of `World::baked_light`, and changing it has no effect

  friend constexpr bool operator==(const Light&, const Light&) = default;

  /// The formula above without the colour and level, given the square of d.
  [[nodiscard]] constexpr float falloff(float squared) const {
    const float spent = squared / (reach * reach);
    const float window = spent < 1 ? 1 - spent * spent : 0;
    return window * window / (squared + core * core);
  }
};

/// A grid of light texels over a floor, ceiling, wall or thing. Each holds the square root of the light that arrives,
/// with 128 for 1, and in its alpha how open to the room it is.
///
/// Its coordinates are x and y on a floor or ceiling; `Edge::along` and height on a wall; turns and the share of the
/// height on a pillar; and nothing and the share of the height on a picture.
struct Chart {
  static constexpr float kUnit = 128;

  Index first_texel = 0;
  int width = 0;
  int height = 0;
  Vec2 origin;  ///< of the first texel
  Vec2 spacing;
};

/// Up to 8x8 texels of a chart that are lit from one cell. A chart runs a little past its own cell so that it can be
/// filtered, and there it is lit from the cell across the edge; that is why there are neither seams nor leaks.
struct Tile {
  static constexpr int kSide = 8;
  enum class Kind : std::uint8_t { kFloor, kCeiling, kWall, kPillar, kPicture };

  std::uint64_t texels = 0;  ///< a bit for each that is in use, row by row
  Index first_texel = 0;
  int pitch = 0;
  Index cell = 0;  ///< whose coordinates the rest are in
  Kind kind = Kind::kFloor;
  Vec2 origin;     ///< of the first texel; for a pillar, its centre
  Vec2 across;     ///< to the next texel in the row; for a pillar, from its centre to the first
  Vec2 other;      ///< on the level, to the next row; on a wall, its normal; on a pillar, the turn to the next texel
  float z = 0;     ///< upright ones only
  float rise = 0;  ///< to the next row
};

/// All points `centre + s * first + t * second` with s and t from -1 to 1.
struct Patch {
  Vec2 centre;
  Vec2 first;
  Vec2 second;

  /// How far its points can be from the centre's value of `dot(point, normal)`.
  [[nodiscard]] float spread(Vec2 normal) const { return std::abs(dot(first, normal)) + std::abs(dot(second, normal)); }
};

/// Neighbouring tiles that are lit from one cell, so that lights can be ruled out for all of them at once.
struct Block {
  Slice tiles;
  Patch extent;
};

}  // namespace liminal
