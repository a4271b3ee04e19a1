// Small types that every part uses.
#pragma once

#include <cstdint>
#include <limits>
#include <span>

#include "liminal/geometry.hpp"

namespace liminal {

inline constexpr float kInfinity = std::numeric_limits<float>::infinity();

/// Red, green and blue: as displayed, from 0 to 1, or as an amount of light, which is the square of that.
struct Colour {
  float r = 0;
  float g = 0;
  float b = 0;

  friend constexpr bool operator==(Colour, Colour) = default;
  friend constexpr Colour operator+(Colour p, Colour q) { return {p.r + q.r, p.g + q.g, p.b + q.b}; }
  friend constexpr Colour operator*(Colour p, Colour q) { return {p.r * q.r, p.g * q.g, p.b * q.b}; }
  friend constexpr Colour operator*(Colour a, float k) { return {a.r * k, a.g * k, a.b * k}; }
};

/// 0xAARRGGBB. In textures the colour is already multiplied by alpha.
using Pixel = std::uint32_t;

/// A run of consecutive entries in another array.
struct Slice {
  Index first = 0;
  Index count = 0;

  template <class T>
  [[nodiscard]] constexpr std::span<T> of(std::span<T> all) const {
    return all.subspan(first, count);
  }
};

}  // namespace liminal
