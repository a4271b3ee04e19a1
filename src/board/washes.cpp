// What has no texture: fog, glowing panels and water.
#include "board/fillers.hpp"

namespace liminal::board {
namespace {

// Calls `visit(column, top, bottom)`.
void for_each_column(const Region& region, auto visit) {
  for (int i = 0; i < region.columns.count(); ++i) visit(region.columns.left + i, region.top[i], region.bottom[i]);
}

// Where a column's ray crosses one of a panel's two axes.
struct Crossing {
  float depth;
  float per_metre;  // depth, for each metre from the axis

  Crossing(float origin, float per_depth) : per_metre(1 / std::max(std::abs(per_depth), 1e-9F)) {
    depth = (per_depth < 0 ? origin : -origin) * per_metre;
  }
};

// Lays a colour over a column between two heights on the screen. Its ends cover a share of a pixel, so that a far panel
// does not twinkle.
void wash(const Target& target, int column, float first, float end, Pair colour, float opacity) {
  const auto blend = [&](int row, float share) {
    Half& pixel = target.at(column, row);
    pixel = static_cast<std::uint16_t>(mixed(pixel, colour, nearest(share * opacity * Picture::kOpaque)));
  };
  if (first >= end) return;
  const int top = static_cast<int>(first);
  const int bottom = static_cast<int>(end);
  blend(top, std::min(end, static_cast<float>(top + 1)) - first);
  for (int row = top + 1; row < bottom; ++row) {
    opacity < 0.93F ? blend(row, 1) : void(target.at(column, row) = static_cast<std::uint16_t>(colour));
  }
  if (bottom > top && end > static_cast<float>(bottom)) blend(bottom, end - static_cast<float>(bottom));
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

void blend_panel(const Target& target, const PanelSpan& span) {
  const Projection& screen = target.screen;
  const auto& [origin, ahead, right] = span.on_panel;
  const Pair colour = scaled(channels_of(span.colour * (0.1F + 1.05F * span.glow)), kWhole).packed();
  // Lamps carry further through haze than what they light does.
  const float opacity =
      std::sqrt(target.air.clearness(std::abs(dot(origin, ahead)) / dot(ahead, ahead))) * span.clarity;
  for_each_column(span.region, [&](int column, int top, int bottom) {
    if (top >= bottom) return;
    const Vec2 way = ahead + right * screen.lens.ray_slope(column);
    const Crossing x(origin.x, way.x);
    const Crossing y(origin.y, way.y);
    const float near =
        std::max({x.depth - span.half_size.x * x.per_metre, y.depth - span.half_size.y * y.per_metre, 1e-3F});
    const float far = std::min(x.depth + span.half_size.x * x.per_metre, y.depth + span.half_size.y * y.per_metre);
    const auto row_at = [&](float depth) {
      return held(screen.horizon - span.height * screen.lens.focal / depth, static_cast<float>(top),
                  static_cast<float>(bottom));
    };
    if (near < far) wash(target, column, row_at(near), row_at(far), colour, opacity);
  });
}

// It tints what lies under it, and reflects nothing.
void blend_water(const Target& target, const WaterSpan& span) {
  const Gain tint = gain_of(span.tint);
  for_each_column(span.region, [&](int column, int top, int bottom) {
    for (int row = top; row < bottom; ++row) {
      Half& pixel = target.at(column, row);
      const auto field = [&](std::uint32_t mask, int gain) {
        return ((pixel & mask) * static_cast<std::uint32_t>(gain >> 8) + (mask & (0 - mask)) * 64) >> 7U & mask;
      };
      pixel =
          static_cast<std::uint16_t>(field(0xF800, tint.red) | field(0x07E0, tint.green) | field(0x001F, tint.blue));
    }
  });
}

}  // namespace liminal::board
