// What has no texture: fog, glowing panels and water.
#include "board/fillers.hpp"

namespace liminal::board {
namespace {

// Calls `visit(column, top, bottom)`.
void for_each_column(const Region& region, auto visit) {
  for (int i = 0; i < region.columns.count(); ++i) visit(region.columns.left + i, region.top[i], region.bottom[i]);
}

// The depths between which a column's ray is over a rectangle about a panel's centre.
std::pair<float, float> depths_over(const Mapping& on_panel, float slope, Vec2 half_size) {
  const Vec2 way = on_panel.ahead + on_panel.right * slope;
  std::pair depths{1e-3F, 1e9F};
  const auto narrow = [&](float origin, float per_depth, float half) {
    const float inverse = 1 / (std::abs(per_depth) < 1e-9F ? 1e-9F : per_depth);
    const float middle = -origin * inverse;
    depths = {std::max(depths.first, middle - half * std::abs(inverse)),
              std::min(depths.second, middle + half * std::abs(inverse))};
  };
  narrow(on_panel.origin.x, way.x, half_size.x);
  narrow(on_panel.origin.y, way.y, half_size.y);
  return depths;
}

}  // namespace

void fill_fog(const Target& target, const Region& region) {
  const Channels fog = target.air.haze(0);
  const std::array pairs{fog.dithered(0).packed(), fog.dithered(1).packed()};
  for_each_column(region, [&](int column, int top, int bottom) {
    for (int row = top; row < bottom; ++row)
      target.at(column, row) = static_cast<std::uint16_t>(pairs[row & 1] >> 16 * (column & 1));
  });
}

// A halo, and the diffuser over it. Their ends cover a share of a pixel, so that a far panel does not twinkle.
void blend_panel(const Target& target, const PanelSpan& span) {
  const Projection& screen = target.screen;
  const Pair colour = scaled(channels_of(span.colour * (0.1F + 1.05F * span.glow)), 128).packed();
  for_each_column(span.region, [&](int column, int top, int bottom) {
    if (top >= bottom) return;
    for (const auto& [margin, strength] : {std::pair(0.07F, 0.2F * span.glow), std::pair(-0.015F, 1.0F)}) {
      const auto [near, far] =
          depths_over(span.on_panel, screen.lens.ray_slope(column), span.half_size + Vec2{margin, margin});
      if (near >= far) return;
      const auto row_at = [&](float depth) {
        return held(screen.horizon - span.height * screen.lens.focal / depth, static_cast<float>(top),
                    static_cast<float>(bottom));
      };
      const float first = row_at(near);
      const float end = row_at(far);
      const float share =
          std::min(strength, 1.0F) * std::sqrt(target.air.clearness(near)) * span.clarity * Picture::kOpaque;
      for (int row = static_cast<int>(first); static_cast<float>(row) < end; ++row) {
        const float covered = std::min(end, static_cast<float>(row + 1)) - std::max(first, static_cast<float>(row));
        Half& pixel = target.at(column, row);
        pixel = static_cast<std::uint16_t>(mixed(pixel, colour, static_cast<std::uint32_t>(covered * share + 0.5F)));
      }
    }
  });
}

// It tints what lies under it, and reflects nothing.
void blend_water(const Target& target, const WaterSpan& span) {
  const Gain tint = gain_of(span.tint * Chart::kUnit);
  for_each_column(span.region, [&](int column, int top, int bottom) {
    for (int row = top; row < bottom; ++row) {
      Half& pixel = target.at(column, row);
      const auto field = [&](std::uint32_t mask, std::uint32_t gain) {
        return ((pixel & mask) * gain + (mask & (0 - mask)) * 64) >> Gain::kUnitBits & mask;
      };
      pixel = static_cast<std::uint16_t>(field(0xF800, tint.red()) | field(0x07E0, tint.green) |
                                         field(0x001F, tint.blue()));
    }
  });
}

}  // namespace liminal::board
