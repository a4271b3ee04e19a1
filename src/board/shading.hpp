// Light and fog at single points. The fillers ask every few pixels, and go evenly between.
#pragma once

#include "board/lamp.hpp"
#include "board/lines.hpp"
#include "core/spans.hpp"

namespace liminal::board {

/// It gives the lower bound for what is not a number.
inline float held(float value, float least, float most) { return value > least ? std::min(value, most) : least; }

/// For what is not negative. On a board, `std::lround` is a call into the library.
inline std::uint32_t nearest(float value) {
  return static_cast<std::uint32_t>(value + 0.5F);  // NOLINT(bugprone-incorrect-roundings)
}

/// Green has a bit more than the others, and so a top that is a little higher.
inline constexpr Colour kFullScale{1, 252.0F / Picture::kWhite, 1};

inline Gain gain_of(Colour colour) {
  const auto channel = [](float value) { return static_cast<int>(std::min(value, 1.99F) * Gain::kOne); };
  return {channel(colour.r), channel(colour.g), channel(colour.b)};
}

/// A colour as displayed, at eight bits a channel.
inline Channels channels_of(Colour colour) {
  const auto both = [](float value, float scale) {
    return nearest(held(value, 0, 1) * scale * Picture::kWhite) * kBothHalves;
  };
  return {both(colour.r, kFullScale.r), both(colour.g, kFullScale.g), both(colour.b, kFullScale.b)};
}

/// Shares are counted in these.
inline constexpr int kWhole = 128;

/// From eight bits a channel to 15.
inline Channels scaled(Channels bytes, int share) {
  const auto times = static_cast<std::uint32_t>(share);
  return {bytes.red * times, bytes.green * times, bytes.blue * times};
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

  [[nodiscard]] Channels haze(int clear_share) const { return scaled(fog_, kWhole - clear_share); }

  /// The light on a surface that has no chart.
  [[nodiscard]] Gain flat_gain(const Ambience& ambience, float nearness, float facing) const {
    constexpr float kDarkest = 1.0F / 32;
    const float light = held(ambience.brightness + std::min(air_.near_light * nearness, air_.near_light_limit),
                             air_.near_light > 0 ? kDarkest : 0, std::max(ambience.brightness, 1.0F));
    return gain_of(ambience.tint * (light * facing));
  }

 private:
  const Atmosphere& air_;
  Channels fog_;
  float per_fog_;
  float per_half_;
};

/// The light on one span of one picture, from its chart and the lamp, through the fog.
class Shader {
 public:
  /// Places on the chart are counted in this much of a texel.
  static constexpr int kTexel = 256;
  /// A line of so few pairs is lit evenly.
  static constexpr int kShortLine = 3;

  Shader(const Contents& contents, const Air& air, const Picture& picture, Index chart, float clarity, const Lamp* lamp)
      : air_(air), tint_(gain_of(picture.tint * kFullScale)), clarity_(clarity * kWhole), lamp_(lamp) {
    line.palette = picture.palette == kNone ? nullptr : &contents.palettes[picture.palette];
    line.mean_shade = picture.mean_shade;
    if (chart == kNone) return;
    const Chart& on = contents.world.charts[chart];
    texels_ = &contents.world.baked_light[on.first_texel];
    pitch_ = on.width;
    last_x_ = (on.width - 1) * kTexel - 1;
    last_y_ = (on.height - 1) * kTexel - 1;
  }

  [[nodiscard]] bool has_chart() const { return texels_ != nullptr; }

  /// Begins to light a line at a depth.
  void begin(float depth) {
    clear_ = static_cast<int>(nearest(air_.clearness(depth) * clarity_));
    seen_ = {tint_.red * clear_ >> 14, tint_.green * clear_ >> 14, tint_.blue * clear_ >> 14};
    line.is_bright = false;
    line.prepared_count = 0;
    line.haze = air_.haze(clear_);
  }

  /// Whether the lamp may reach within a distance of a point on the plan, in the eye's frame.
  [[nodiscard]] bool is_near_lamp(Vec2 point, float within) const {
    return lamp_ != nullptr && lamp_->may_reach(point, within);
  }

  /// Makes the line one stretch, in an even light.
  void light_evenly(Gain light) {
    line.stretches = 1;
    set_gain(0, light);
    line.gains[1] = line.gains[0];
  }

  /// Sets the gain at the start of a stretch, or at the end of the last.
  [[gnu::always_inline]] void set_gain(int stretch, Gain light) {
    const Gain gain{light.red * seen_.red >> 8, light.green * seen_.green >> 8, light.blue * seen_.blue >> 8};
    line.gains.data()[stretch] = gain;
    const int most = clear_ << 8;
    if (((most - gain.red) | (most - gain.green) | (most - gain.blue)) < 0) line.is_bright = true;
  }

  [[nodiscard, gnu::always_inline]] Gain baked_at(int x, int y) const {
    x = std::min(std::max(x, 0), last_x_);
    y = std::min(std::max(y, 0), last_y_);
    const Pixel* const upper = texels_ + (y >> 8) * pitch_ + (x >> 8);
    const Pixel* const lower = upper + pitch_;
    const auto across = static_cast<Pixel>(x & 0xFF);
    const Pixel both = across * static_cast<Pixel>(y & 0xFF) >> 8U;
    const Pixel down = static_cast<Pixel>(y & 0xFF) - both;
    const auto blend = [&](Pixel mask) {
      return (upper[0] & mask) * (256 - across - down) + (upper[1] & mask) * (across - both) +
             (lower[0] & mask) * down + (lower[1] & mask) * both;
    };
    const Pixel red_blue = blend(0xFF00FF);
    return {static_cast<int>(red_blue >> 16U), static_cast<int>(blend(0xFF00) >> 8U),
            static_cast<int>(red_blue & 0xFFFFU)};
  }

  /// A gain is the square root of an amount of light.
  [[nodiscard]] Gain with_lamp(Gain baked, const Spot& spot) const {
    constexpr float kLeastSeen = 0.04F / Gain::kOne / Gain::kOne;  // of the light that is there already

    const float amount =
        lamp_->amount_at(spot, kLeastSeen * static_cast<float>(baked.green) * static_cast<float>(baked.green));
    if (amount <= 0) return baked;
    const Colour added = lamp_->colour() * (amount * Gain::kOne * Gain::kOne);
    const auto sum = [](int root, float more) {
      return static_cast<int>(
          std::min(std::sqrt(static_cast<float>(root) * static_cast<float>(root) + more), 1.99F * Gain::kOne));
    };
    return {sum(baked.red, added.r), sum(baked.green, added.g), sum(baked.blue, added.b)};
  }

  Line line;

 private:
  const Air& air_;
  Gain tint_;
  float clarity_;
  const Lamp* lamp_;
  const Pixel* texels_ = nullptr;
  std::ptrdiff_t pitch_ = 0;
  int last_x_ = 0;
  int last_y_ = 0;
  int clear_ = 0;
  Gain seen_{};  // the tint times the clear share, with 256 for 1
};

/// A number of texels as a place on a chart. Unlike a conversion, it is defined for every float.
inline int on_chart(float texels) {
  constexpr float kOffset = 0x1.8p15F;  // about which floats are 1/256 apart
  return static_cast<int>(std::bit_cast<std::uint32_t>(texels + kOffset) - std::bit_cast<std::uint32_t>(kOffset));
}

}  // namespace liminal::board
