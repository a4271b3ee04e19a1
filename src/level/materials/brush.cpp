#include "level/materials/brush.hpp"

namespace liminal::materials {
namespace {

constexpr unsigned kCloudSide = 256;

// Bilinear, over a square grid that wraps.
float sample(Vec2 at, auto value_at, auto ease) {
  const auto x = static_cast<unsigned>(at.x);
  const auto y = static_cast<unsigned>(at.y);
  const float right = ease(at.x - static_cast<float>(x));
  const float up = ease(at.y - static_cast<float>(y));
  const auto row = [&](unsigned at_y) { return value_at(x, at_y) * (1 - right) + value_at(x + 1, at_y) * right; };
  return row(y) * (1 - up) + row(y + 1) * up;
}

// Five octaves of noise, summed once so that each material pays for one look-up.
const std::vector<float>& cloud_table() {
  static const std::vector<float> kTable = [] {
    std::vector<float> table(std::size_t{kCloudSide} * kCloudSide);
    float weight = 0.75F;
    for (unsigned cells = 4; cells <= 64; cells *= 2, weight *= 0.6F) {
      const auto corner = [&](unsigned x, unsigned y) {
        return 2 * as_fraction(scrambled((x % cells * 256 + y % cells) * 256 + cells)) - 1;
      };
      for (unsigned i = 0; i < table.size(); ++i) {
        const unsigned row = i / kCloudSide;
        const Vec2 at{static_cast<float>(i % kCloudSide + cells * 5), static_cast<float>(row + cells * 3)};
        table[i] += weight * sample(at * (static_cast<float>(cells) / kCloudSide), corner,
                                    [](float t) { return ramp(0, 1, t); });
      }
    }
    return table;
  }();
  return kTable;
}

}  // namespace

void turn(Paint& paint, const Spot& spot, float centre, Vec2 bottom, Vec2 top, Colour colour) {
  const float share = std::clamp((spot.at.y - bottom.y) / (top.y - bottom.y), 0.0F, 1.0F);
  const float radius = bottom.x + (top.x - bottom.x) * share;
  const float across = spot.at.x - centre;
  const float outside = std::max({std::abs(across) - radius, bottom.y - spot.at.y, spot.at.y - top.y});
  paint.coat(colour * rounded(across / radius), spot.within(outside));
}

float Spot::clouds(int across, int up, int variant) const {
  const std::vector<float>& table = cloud_table();
  const Vec2 shift = Vec2{97, 53} * static_cast<float>(variant);
  const Vec2 place = Vec2{share.x * static_cast<float>(across), share.y * static_cast<float>(up)} * kCloudSide + shift;
  return sample(
      place, [&](unsigned x, unsigned y) { return table[y % kCloudSide * kCloudSide + x % kCloudSide]; },
      [](float t) { return t; });
}

}  // namespace liminal::materials
