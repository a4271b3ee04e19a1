#include "draw/depth_painter.hpp"

#include "liminal/image.hpp"

namespace liminal {

void DepthPainter::for_each_pixel(const WallSpan& span, auto visit) {
  const Region& region = span.region;
  for (int i = 0; i < region.columns.count(); ++i) {
    const int column = region.columns.left + i;
    const float depth = span.depth_at(view_.projection.lens, column);
    for (int row = region.top[i]; row < region.bottom[i]; ++row) {
      visit(depths_.data()[row * width_ + column], depth, column, row);
    }
  }
}

void DepthPainter::wall(const WallSpan& span) {
  const bool is_sky = span.kind == WallSpan::Kind::kSky;
  for_each_pixel(span, [&](float& pixel, float depth, int, int) { pixel = is_sky ? kInfinity : depth; });
}

void DepthPainter::plane(const Plane& plane, std::span<const RowSpan> rows) {
  for (const RowSpan& span : rows) {
    const float depth = std::abs(plane.height * view_.projection.lens.focal / view_.projection.drop(span.row));
    std::fill_n(depths_.data() + span.row * width_ + span.left, span.right - span.left, depth);
  }
}

void DepthPainter::fog(const Region& region, const Upright& at) { wall({region, at}); }

// A texel counts where it is at least half opaque.
void DepthPainter::overlay(const WallSpan& span) {
  if (span.kind == WallSpan::Kind::kPillar) return wall(span);
  const World& world = view_.scene.world;
  const Projection& screen = view_.projection;
  const MipLevel& level = world.mip_levels[world.textures[span.texture].levels.first];
  const auto texel = [](float repeats, int size) {
    return std::min(static_cast<int>((repeats - std::floor(repeats)) * static_cast<float>(size)), size - 1);
  };
  for_each_pixel(span, [&](float& pixel, float depth, int column, int row) {
    const int x = texel(span.origin.x + depth * span.u_per_depth.at(screen.lens.ray_slope(column)), level.width);
    const int y = texel(span.origin.y + screen.drop(row) * depth / screen.lens.focal * span.v_per_metre, level.height);
    if (alpha_of(world.texels[level.first_texel + static_cast<Index>(y * level.pitch() + x)]) >= 128) pixel = depth;
  });
}

}  // namespace liminal
