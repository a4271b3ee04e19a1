// Light and fog at single points. The fillers ask every few pixels, and go evenly between.
#pragma once

#include "board/lamp.hpp"
#include "board/pairs.hpp"
#include "core/spans.hpp"

namespace liminal::board {

/// It gives the lower bound for what is not a number.
inline float held(float value, float least, float most) { return value > least ? std::min(value, most) : least; }

inline Gain gain_of(Colour bytes) {
  const auto byte = [](float value) { return static_cast<std::uint32_t>(std::min(value + 0.5F, float{Gain::kMost})); };
  return {byte(bytes.r) << 16U | byte(bytes.b), byte(bytes.g)};
}

/// A colour as displayed, at eight bits a channel.
inline Channels channels_of(Colour colour) {
  const auto both = [](float value, std::size_t channel) {
    return static_cast<std::uint32_t>(held(value, 0, 1) * Picture::kWhite[channel] + 0.5F) * kBothHalves;
  };
  return {both(colour.r, 0), both(colour.g, 1), both(colour.b, 2)};
}

/// From eight bits a channel to 15, by a share with 128 for 1.
inline Channels scaled(Channels bytes, std::uint32_t share) {
  return {bytes.red * share, bytes.green * share, bytes.blue * share};
}

class Air {
 public:
  explicit Air(const Atmosphere& air)
      : air_(air), fog_(channels_of(air.fog)), per_fog_(1 / air.fog_distance), per_half_(1 / air.half_distance) {}

  /// The share of what is at a depth that shows through the fog.
  [[nodiscard]] float clearness(float depth) const {
    const float unfogged = std::max(1 - depth * per_fog_, 0.0F);
    return unfogged * unfogged / (1 + depth * per_half_);
  }

  /// The same with 128 for 1.
  [[nodiscard]] std::uint32_t clear_share(float depth, const Lighting& lighting) const {
    return static_cast<std::uint32_t>(clearness(depth) * lighting.clarity * 128 + 0.5F);
  }

  [[nodiscard]] Channels haze(std::uint32_t clear_share) const { return scaled(fog_, 128 - clear_share); }

  /// The light on a surface that has no chart.
  [[nodiscard]] Gain flat_gain(const Ambience& ambience, float nearness, float facing) const {
    constexpr float kDarkest = 1.0F / 32;
    const float light = held(ambience.brightness + std::min(air_.near_light * nearness, air_.near_light_limit),
                             air_.near_light > 0 ? kDarkest : 0, std::max(ambience.brightness, 1.0F));
    return gain_of(ambience.tint * (light * facing * Chart::kUnit));
  }

 private:
  const Atmosphere& air_;
  Channels fog_;
  float per_fog_;
  float per_half_;
};

/// The light on a surface that has a chart.
class ChartLight {
 public:
  /// Places on the chart are in 1/256 of a texel.
  static constexpr float kTexel = 256;

  ChartLight() = default;
  ChartLight(const World& world, const Chart& chart, const Lamp* lamp)
      : texels_(&world.baked_light[chart.first_texel]),
        pitch_(static_cast<std::size_t>(chart.width)),
        last_{static_cast<float>(chart.width - 1) * kTexel - 1, static_cast<float>(chart.height - 1) * kTexel - 1},
        lamp_(lamp) {}

  [[nodiscard]] bool exists() const { return texels_ != nullptr; }
  [[nodiscard]] bool has_lamp() const { return lamp_ != nullptr; }

  /// `spot()` is asked for only if the lamp may reach.
  [[nodiscard, gnu::always_inline]] Gain at(Vec2 place, auto spot) const {
    const auto x = static_cast<std::uint32_t>(held(place.x, 0, last_.x));
    const auto y = static_cast<std::uint32_t>(held(place.y, 0, last_.y));
    const Pixel* const upper = texels_ + (y >> 8U) * pitch_ + (x >> 8U);
    const Pixel* const lower = upper + pitch_;
    const std::uint32_t both = (x & 0xFFU) * (y & 0xFFU) >> 8U;
    const std::uint32_t right = (x & 0xFFU) - both;
    const std::uint32_t down = (y & 0xFFU) - both;
    const std::uint32_t own = 256 - (x & 0xFFU) - down;
    const auto blend = [&](Pixel mask) {
      return (upper[0] & mask) * own + (upper[1] & mask) * right + (lower[0] & mask) * down + (lower[1] & mask) * both;
    };
    const Gain baked{blend(0xFF00FF) >> 8U & 0xFF00FFU, blend(0xFF00) >> 16U};
    return lamp_ != nullptr ? with_lamp(baked, spot()) : baked;
  }

 private:
  // A gain is the square root of an amount of light.
  [[nodiscard]] Gain with_lamp(Gain baked, const Spot& spot) const {
    const float amount = lamp_->amount_at(spot);
    if (amount <= 0) return baked;
    const Colour root{static_cast<float>(baked.red()), static_cast<float>(baked.green),
                      static_cast<float>(baked.blue())};
    const Colour sum = root * root + lamp_->colour() * (amount * Chart::kUnit * Chart::kUnit);
    return gain_of({std::sqrt(sum.r), std::sqrt(sum.g), std::sqrt(sum.b)});
  }

  const Pixel* texels_ = nullptr;
  std::size_t pitch_ = 0;
  Vec2 last_;
  const Lamp* lamp_ = nullptr;
};

}  // namespace liminal::board
