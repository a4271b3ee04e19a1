// The compiler's geometry is on integers, so that which side of a line a point is on has an exact answer.
#pragma once

#include <compare>
#include <cstdint>

#include "liminal/geometry.hpp"

namespace liminal::compiler {

inline constexpr int kLatticePerMetre = 8192;
/// Coordinates stay within this, where a float holds them exactly.
inline constexpr std::int32_t kLatticeLimit = 1 << 24;

struct Node {
  std::int32_t x = 0;
  std::int32_t y = 0;

  friend auto operator<=>(Node, Node) = default;
};

/// Twice the triangle's area: positive if `c` is to the left of the line from `a` to `b`.
constexpr std::int64_t orientation(Node a, Node b, Node c) {
  return std::int64_t{b.x - a.x} * (c.y - a.y) - std::int64_t{b.y - a.y} * (c.x - a.x);
}

/// The dot product of the vectors from `origin` to `a` and to `b`.
constexpr std::int64_t dot_from(Node origin, Node a, Node b) {
  return std::int64_t{a.x - origin.x} * (b.x - origin.x) + std::int64_t{a.y - origin.y} * (b.y - origin.y);
}

constexpr std::int64_t distance_squared(Node a, Node b) { return dot_from(a, b, b); }

/// Whether two segments cross at a point inside both.
constexpr bool properly_cross(Node a, Node b, Node c, Node d) {
  const auto differ = [](std::int64_t p, std::int64_t q) { return (p < 0 && q > 0) || (p > 0 && q < 0); };
  return differ(orientation(a, b, c), orientation(a, b, d)) && differ(orientation(c, d, a), orientation(c, d, b));
}

/// A place along the Z-order curve. Sorting by it keeps neighbours together.
constexpr std::uint64_t z_order(Node node) {
  const auto spread = [](std::int32_t coordinate) {
    std::uint64_t bits = static_cast<std::uint32_t>(coordinate + kLatticeLimit);
    bits = (bits | bits << 16U) & 0x0000FFFF0000FFFFU;
    bits = (bits | bits << 8U) & 0x00FF00FF00FF00FFU;
    bits = (bits | bits << 4U) & 0x0F0F0F0F0F0F0F0FU;
    bits = (bits | bits << 2U) & 0x3333333333333333U;
    return (bits | bits << 1U) & 0x5555555555555555U;
  };
  return spread(node.x) | spread(node.y) << 1U;
}

constexpr Vec2 in_metres(Node node) {
  return Vec2{static_cast<float>(node.x), static_cast<float>(node.y)} / kLatticePerMetre;
}

}  // namespace liminal::compiler
