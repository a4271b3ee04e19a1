// Points, transforms and poses. Metres and degrees; x is east, y north and z up.
#pragma once

#include <cmath>
#include <cstdint>

namespace liminal {

/// A position in one of the world's arrays.
using Index = std::uint32_t;
inline constexpr Index kNone = 0xFFFFFFFF;

struct Vec2 {
  float x = 0;
  float y = 0;

  friend constexpr bool operator==(Vec2, Vec2) = default;
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
  friend constexpr Vec2 operator*(Vec2 a, float k) { return {a.x * k, a.y * k}; }
  friend constexpr Vec2 operator/(Vec2 a, float k) { return {a.x / k, a.y / k}; }
};

constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
/// Positive when `b` points to the left of `a`.
constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
constexpr Vec2 left_of(Vec2 a) { return {-a.y, a.x}; }
/// Turns `a` anticlockwise by the angle of the unit vector `turn`.
constexpr Vec2 rotated(Vec2 a, Vec2 turn) { return turn * a.x + left_of(turn) * a.y; }
inline float length(Vec2 a) { return std::sqrt(dot(a, a)); }
inline Vec2 normalized(Vec2 a) { return a / length(a); }

/// The point of the segment that is nearest to `point`.
Vec2 nearest_on_segment(Vec2 point, Vec2 from, Vec2 to);

/// The unit vector at an angle: exact at multiples of 90, within 3e-7 elsewhere, and the same on every platform.
Vec2 direction(float degrees);

/// The angle of a vector, from -180 to 180, within 0.001 and the same on every platform.
float bearing(Vec2 vector);

/// Carries one side of a portal onto the other: reflect, turn and scale about `from`, then move to `to`.
/// Anchoring at both ends keeps precision far from the origin.
struct Transform {
  Vec2 from;
  Vec2 to;
  float from_z = 0;
  float to_z = 0;
  Vec2 turn{1, 0};
  float scale = 1;
  bool mirrored = false;  ///< y is negated before turning

  [[nodiscard]] constexpr Vec2 heading(Vec2 v) const { return rotated({v.x, mirrored ? -v.y : v.y}, turn); }
  [[nodiscard]] constexpr Vec2 point(Vec2 p) const { return to + heading(p - from) * scale; }
  [[nodiscard]] constexpr float height(float z) const { return to_z + (z - from_z) * scale; }
};

/// A traveller's place, and its own frame there: local x is to its right, y ahead and z up, in its own metres.
/// Portals change the pose and leave everything measured in the local frame as it was.
struct Pose {
  Index cell = kNone;
  Vec2 position;
  float z = 0;
  Vec2 ahead{0, 1};  ///< unit length
  float scale = 1;   ///< the cell's metres in one of the traveller's
  bool mirrored = false;

  friend constexpr bool operator==(const Pose&, const Pose&) = default;

  [[nodiscard]] constexpr Vec2 right() const { return mirrored ? left_of(ahead) : -left_of(ahead); }
  [[nodiscard]] constexpr Vec2 cell_vector(Vec2 local) const { return (right() * local.x + ahead * local.y) * scale; }
  [[nodiscard]] constexpr Vec2 cell_point(Vec2 local) const { return position + cell_vector(local); }
  [[nodiscard]] constexpr Vec2 local_vector(Vec2 v) const { return Vec2{dot(v, right()), dot(v, ahead)} / scale; }
  [[nodiscard]] constexpr Vec2 local_point(Vec2 point) const { return local_vector(point - position); }
  [[nodiscard]] constexpr float local_height(float height) const { return (height - z) / scale; }

  /// The same place, facing along a unit vector of the local frame.
  [[nodiscard]] constexpr Pose facing(Vec2 local) const {
    Pose turned = *this;
    turned.ahead = right() * local.x + ahead * local.y;
    return turned;
  }

  /// The same pose in the coordinates beyond a portal. The caller sets the cell.
  [[nodiscard]] Pose through(const Transform& far_from_near) const {
    return {cell,
            far_from_near.point(position),
            far_from_near.height(z),
            normalized(far_from_near.heading(ahead)),
            scale * far_from_near.scale,
            mirrored != far_from_near.mirrored};
  }
};

}  // namespace liminal
