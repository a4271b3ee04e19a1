// The one light that moves. It is worked out for points on the screen, and added to the baked light.
#pragma once

#include <algorithm>

#include "core/arena.hpp"
#include "core/shafts.hpp"
#include "liminal/player.hpp"

namespace liminal::board {

/// A point of a surface and the way that it faces, in the eye's frame.
struct Spot {
  Vec2 at;
  float height = 0;
  Vec2 normal;
  float normal_z = 0;
  float wrap = 0;  ///< the share of light that it takes whichever way that comes
};

class Lamp {
 public:
  explicit Lamp(Arena& arena) : shafts_(arena.take<Shaft>(20)), obstacles_(arena.take<Obstacle>(64)) {}

  /// It is the flashlight if that is on; or else the light last carried; or else the first that is not baked and
  /// shines.
  void choose(const Scene& scene, const Player& player, const Pose& eye);

  /// Finds its ways into a cell, given the eye in that cell's coordinates. Returns whether there are any.
  bool aim(const Pose& eye);

  [[nodiscard]] bool may_reach(Vec2 point, float within) const {
    return std::ranges::any_of(std::span(ways_).first(way_count_), [&](const Way& way) {
      return (length(point - way.at) - within) * way.per_scale < light_->reach;
    });
  }

  /// The share of `colour` that falls on a spot in the cell last aimed at, less an amount too faint to matter.
  [[nodiscard]] float amount_at(const Spot& spot, float faint) const;
  [[nodiscard]] Colour colour() const { return colour_; }

 private:
  // The light as the eye sees it by one way.
  struct Way {
    Vec2 at;
    float height = 0;
    Vec2 right{1, 0};  // the light's frame, over its scale
    Vec2 ahead{0, 1};
    float per_scale = 1;
    std::span<const Obstacle> obstacles;
  };

  [[nodiscard, gnu::always_inline]] inline float amount_by(const Way& way, const Spot& spot, float least) const;

  BoundedVector<Shaft> shafts_;
  BoundedVector<Obstacle> obstacles_;
  std::array<Way, 4> ways_;
  std::size_t way_count_ = 0;
  const Light* light_ = nullptr;
  Index carried_ = kNone;
  bool is_held_ = false;
  Colour colour_;
  float per_brightness_ = 0;
  Vec2 axis_;
  float edge_ = 0;
};

}  // namespace liminal::board
