#pragma once

#include <bit>
#include <cstdint>

namespace liminal {

/// Scrambles a number, so that neighbouring inputs give unrelated outputs.
constexpr std::uint32_t scrambled(std::uint32_t bits) {
  bits = (bits ^ bits >> 16U) * 0x7FEB352DU;
  bits = (bits ^ bits >> 15U) * 0x846CA68BU;
  return bits ^ bits >> 16U;
}

/// A number that changes when any of the values does.
constexpr std::uint32_t signature_of(auto... values) {
  std::uint32_t bits = 1;
  ((bits = std::rotl(bits * 0x9E3779B1U, 15) + std::bit_cast<std::uint32_t>(values)), ...);
  return scrambled(bits);
}

/// From 0 up to but not including 1.
constexpr float as_fraction(std::uint32_t bits) { return static_cast<float>(bits >> 8U) * 0x1p-24F; }

/// Random numbers that are the same on every platform, which the standard distributions are not.
class Random {
 public:
  explicit constexpr Random(std::uint32_t seed) : state_(scrambled(seed)) {}

  constexpr std::uint32_t next() { return scrambled(state_ += 0x9E3779B9U); }
  constexpr float between(float low, float high) { return low + (high - low) * as_fraction(next()); }
  constexpr std::uint32_t below(std::uint32_t count) {
    return static_cast<std::uint32_t>(std::uint64_t{next()} * count >> 32U);
  }
  constexpr bool chance(float probability) { return as_fraction(next()) < probability; }

 private:
  std::uint32_t state_;
};

}  // namespace liminal
