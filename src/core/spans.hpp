// What visibility hands to a pixel filler. Every pixel of a strip is in exactly one opaque span.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "core/beam.hpp"
#include "liminal/camera.hpp"

namespace liminal {

using Row = std::int16_t;

/// Work that need not be redone for every column is done for bands this wide, counted from the screen's left edge.
inline constexpr int kBandWidth = 16;

/// Calls `visit(Columns)` for the part of `columns` in each band.
void for_each_band(Columns columns, auto visit) {
  for (int band = columns.left / kBandWidth * kBandWidth; band < columns.right; band += kBandWidth) {
    visit(Columns{std::max(band, columns.left), std::min(band + kBandWidth, columns.right)});
  }
}

/// How the eye's frame falls on the screen.
struct Projection {
  Lens lens;
  float horizon = 0;  ///< in rows from the top edge; row n spans n to n + 1
  int height = 0;

  static Projection of(const Camera& camera, int width, int height) {
    const Vec2 half_fov = direction(camera.fov / 2);
    const Vec2 pitch = direction(std::clamp(camera.pitch, -Camera::kSteepestPitch, Camera::kSteepestPitch));
    const float centre = static_cast<float>(width) / 2;
    const float focal = centre * half_fov.x / half_fov.y;
    return {{focal, centre}, static_cast<float>(height) / 2 + focal * pitch.y / pitch.x, height};
  }

  /// How far a row's centre is below the horizon, in pixels.
  [[nodiscard]] float drop(int row) const { return static_cast<float>(row) + 0.5F - horizon; }
};

/// For each column, the rows from `top` up to but not including `bottom`. Both start at `columns.left`.
struct Region {
  Columns columns;
  const Row* top = nullptr;
  const Row* bottom = nullptr;

  [[nodiscard]] Region part(Columns some) const {
    return {some, top + (some.left - columns.left), bottom + (some.left - columns.left)};
  }
};

/// A value that changes linearly with the slope of a column's ray.
struct Ramp {
  float ahead = 0;
  float per_slope = 0;

  [[nodiscard]] float at(float slope) const { return ahead + per_slope * slope; }
};

/// An upright plane, as seen from the eye.
struct Upright {
  Ramp nearness;       ///< one over depth
  float farthest = 0;  ///< the least nearness, which holds a plane seen end on together
  float nearest = 0;
  float distance = 0;  ///< from the eye, square on
  Vec2 along;          ///< unit length, rightwards

  static Upright through(Vec2 left_end, Vec2 right_end) {
    constexpr float kTouching = 1e-7F;
    const Vec2 span = right_end - left_end;
    const Vec2 along = span / std::max(length(span), kTouching);
    const float distance = std::max(cross(along, left_end), kTouching);
    return {.nearness = {along.x / distance, -along.y / distance},
            .farthest = 1 / std::max({left_end.y, right_end.y, kTouching}),
            .nearest = 1 / std::max(std::min(left_end.y, right_end.y), kTouching),
            .distance = distance,
            .along = along};
  }

  [[nodiscard]] float nearness_at(float slope) const {
    return std::min(std::max(nearness.at(slope), farthest), nearest);
  }
};

/// How a surface is lit.
struct Lighting {
  Ambience ambience;
  float clarity = 1;  ///< 0 is lost in fog

  friend bool operator==(const Lighting&, const Lighting&) = default;
};

/// Where an upright surface is on its chart: at texture coordinates t, it is at `origin + t * per_repeat`, in texels.
struct UprightChart {
  Index chart = kNone;
  Vec2 origin;
  Vec2 per_repeat;
};

/// Part of a wall, a see-through sheet, a sprite, a pillar or the sky. At depth z and h metres above the eye, the
/// texture's u is `origin.x + z * u_per_depth.at(slope)` and its v is `origin.y - h * v_per_metre`.
struct WallSpan {
  /// Walls and pillars repeat vertically and are shaded by their angle. The sky is at depth 1, and is not fogged.
  enum class Kind : std::uint8_t { kWall, kPillar, kSprite, kSky };

  Region region;
  Upright plane;
  Index texture = 0;
  Vec2 origin;
  Ramp u_per_depth;
  float v_per_metre = 0;
  Lighting lighting;
  Kind kind = Kind::kWall;
  UprightChart light;
  bool repeats_upwards = true;  ///< if not, a picture's foot cannot bleed into its top
  /// A pillar is not flat. It lists each column's depth and u, which both change one way only, and of its plane only
  /// `distance` (its radius) and `along` (its centre) count.
  const float* depths = nullptr;
  const float* us = nullptr;
  Pose eye;  ///< in the coordinates of the cell that it is in

  /// Lights it from a chart, given the chart's coordinates at `origin` and how they change with each repeat.
  void use_chart(const World& world, Index chart, Vec2 at_origin, Vec2 per_repeat) {
    const Chart& on = world.charts[chart];
    const Vec2 texels{per_repeat.x / on.spacing.x, per_repeat.y / on.spacing.y};
    light = {chart,
             {(at_origin.x - on.origin.x) / on.spacing.x - origin.x * texels.x,
              (at_origin.y - on.origin.y) / on.spacing.y - origin.y * texels.y},
             texels};
    lighting.ambience = {};
  }

  [[nodiscard]] float depth_at(const Lens& lens, int column) const {
    return depths != nullptr ? depths[column - region.columns.left] : 1 / plane.nearness_at(lens.ray_slope(column));
  }
};

/// Coordinates on something level. At depth z and slope s they are `origin + z * (ahead + s * right)`.
struct Mapping {
  Vec2 origin;
  Vec2 ahead;
  Vec2 right;

  friend bool operator==(const Mapping&, const Mapping&) = default;
};

/// A floor or ceiling.
struct Plane {
  Index texture = 0;
  float height = 0;  ///< above the eye
  Mapping on_texture;
  Lighting lighting;
  Index chart = kNone;
  Mapping on_chart;  ///< in texels
  Pose eye;          ///< in the coordinates of the cell, if it has a chart

  friend bool operator==(const Plane&, const Plane&) = default;
};

/// A glowing panel, over part of a ceiling.
struct PanelSpan {
  static constexpr float kHalo = 0.25F;  ///< how far its glow spreads

  Region region;
  float height = 0;
  Mapping on_panel;  ///< in the panel's metres from its centre
  Vec2 half_size;
  Colour colour;  ///< as displayed
  float glow = 1;
  float clarity = 1;
};

/// The surface of water in one cell.
struct WaterSpan {
  Region region;
  Pose mirrored_eye;  ///< as far below the surface as the eye is above it, in that cell's coordinates
  Colour tint;
  float clarity = 1;
};

/// Part of one row of a plane, all at one depth.
struct RowSpan {
  Row row;
  std::int16_t left;
  std::int16_t right;
};

/// Fills spans with pixels, or with anything else.
class Painter {
 public:
  virtual void wall(const WallSpan& span) = 0;
  virtual void plane(const Plane& plane, std::span<const RowSpan> rows) = 0;
  /// Where nothing can be seen any more.
  virtual void fog(const Region& region, const Upright& at) = 0;
  /// These three come after all the others, farthest first.
  virtual void overlay(const WallSpan& span) = 0;
  virtual void panel(const PanelSpan& span) = 0;
  virtual void water(const WaterSpan& span) = 0;

 protected:
  ~Painter() = default;
};

}  // namespace liminal
