// Whether an obstacle matters to a patch. It is asked for every tile, so it is inlined.
#pragma once

#include <algorithm>

#include "core/shafts.hpp"

namespace liminal {

enum class Verdict : std::uint8_t { kClear, kPartly, kDark };

inline Verdict judge_corner(const Obstacle& corner, const Patch& patch) {
  const float first = dot(patch.centre - corner.at, corner.first);
  const float second = dot(patch.centre - corner.at, corner.second);
  const float first_spread = patch.spread(corner.first);
  const float second_spread = patch.spread(corner.second);
  if (first >= first_spread && second >= second_spread) return Verdict::kClear;
  return first <= -first_spread && second <= -second_spread ? Verdict::kDark : Verdict::kPartly;
}

inline Verdict judge_pillar(const Obstacle& pillar, const Patch& patch) {
  const Vec2 away = pillar.away;
  const Vec2 offset = patch.centre - pillar.at;
  if (dot(offset, away) + patch.spread(away) < -pillar.size) return Verdict::kClear;
  bool in_umbra = dot(offset, away) - patch.spread(away) > pillar.size;
  for (const Vec2 side : {left_of(away), -left_of(away)}) {
    const Vec2 out_of_penumbra = side * pillar.first.x - away * pillar.first.y;
    if (dot(offset, out_of_penumbra) - patch.spread(out_of_penumbra) > pillar.size) return Verdict::kClear;
    const Vec2 out_of_umbra = side * pillar.second.x - away * pillar.second.y;
    in_umbra &= dot(offset, out_of_umbra) + patch.spread(out_of_umbra) < pillar.size;
  }
  return in_umbra ? Verdict::kDark : Verdict::kPartly;
}

/// What an obstacle does to points of a patch, in the light's frame, between two heights. It errs towards `kPartly`.
inline Verdict judge(const Obstacle& obstacle, const Patch& patch, Heights between, float light_radius) {
  constexpr float kTiny = 1e-4F;
  switch (obstacle.kind) {
    case Obstacle::Kind::kPillar:
      return judge_pillar(obstacle, patch);
    case Obstacle::Kind::kSill:
      return std::min(between.floor + kTiny, -light_radius) >= obstacle.height ? Verdict::kClear : Verdict::kPartly;
    case Obstacle::Kind::kLintel:
      return std::max(between.ceiling - kTiny, light_radius) <= obstacle.height ? Verdict::kClear : Verdict::kPartly;
    default:
      return judge_corner(obstacle, patch);
  }
}

}  // namespace liminal
