#include "liminal/geometry.hpp"

#include <algorithm>
#include <numbers>

namespace liminal {
namespace {

constexpr float kRadiansPerDegree = std::numbers::pi_v<float> / 180;

// The Taylor series is accurate once the ratio is folded into ±tan 22.5°.
float arctangent_to_45(float ratio) {
  const bool folded = ratio > 0.41421356F;
  const float x = folded ? (ratio - 1) / (ratio + 1) : ratio;
  const float xx = x * x;
  const float radians = x * (1 - xx * (1.0F / 3 - xx * (1.0F / 5 - xx * (1.0F / 7 - xx * (1.0F / 9 - xx / 11)))));
  return radians / kRadiansPerDegree + (folded ? 45.0F : 0.0F);
}

}  // namespace

Vec2 nearest_on_segment(Vec2 point, Vec2 from, Vec2 to) {
  const Vec2 along = to - from;
  const float squared = dot(along, along);
  return squared > 0 ? from + along * std::clamp(dot(point - from, along) / squared, 0.0F, 1.0F) : from;
}

Vec2 direction(float degrees) {
  const float wrapped = std::fmod(degrees, 360.0F);
  const float quarters = std::floor(wrapped / 90 + 0.5F);
  const float x = (wrapped - quarters * 90) * kRadiansPerDegree;
  const float xx = x * x;
  const Vec2 near_east{1 - xx / 2 * (1 - xx / 12 * (1 - xx / 30 * (1 - xx / 56))),
                       x * (1 - xx / 6 * (1 - xx / 20 * (1 - xx / 42 * (1 - xx / 72))))};
  const int quarter = static_cast<int>(quarters) + 4;
  const Vec2 turned = quarter % 2 == 1 ? left_of(near_east) : near_east;
  return quarter % 4 >= 2 ? -turned : turned;
}

float bearing(Vec2 vector) {
  const float x = std::abs(vector.x);
  const float y = std::abs(vector.y);
  if (x == 0 && y == 0) return 0;
  const float first_quadrant = y <= x ? arctangent_to_45(y / x) : 90 - arctangent_to_45(x / y);
  const float upper_half = vector.x < 0 ? 180 - first_quadrant : first_quadrant;
  return vector.y < 0 ? -upper_half : upper_half;
}

}  // namespace liminal
