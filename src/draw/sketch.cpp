#include "draw/sketch.hpp"

#include <algorithm>

namespace liminal {
namespace {

int held(float position, int limit) { return static_cast<int>(std::clamp(position, 0.0F, static_cast<float>(limit))); }

// `stain`, but quick on opaque pixels.
class Pen {
 public:
  explicit Pen(const Ink& ink) : ink_(ink), solid_(to_pixel(ink.colour)) {}

  void touch(Pixel& pixel, float coverage) const {
    if (coverage <= 0) return;
    if (alpha_of(pixel) < 255) return stain(pixel, ink_, coverage);
    const auto weight = static_cast<Pixel>(std::min(coverage, 1.0F) * ink_.opacity * 256);
    const auto mixed = [&](Pixel channels) {
      return ((pixel & channels) * (256 - weight) + (solid_ & channels) * weight) >> 8U & channels;
    };
    pixel = 0xFF000000 | mixed(0xFF00FF) | mixed(0xFF00);
  }

 private:
  Ink ink_;
  Pixel solid_;
};

}  // namespace

void stain(Pixel& pixel, const Ink& ink, float coverage) {
  const float share = std::min(coverage, 1.0F) * ink.opacity;
  if (share <= 0) return;
  const float kept = static_cast<float>(alpha_of(pixel)) / 255 * (1 - share);
  pixel = to_pixel((colour_of(pixel) * kept + ink.colour * share) * (1 / (kept + share)), kept + share);
}

void draw_line(const Canvas& canvas, Vec2 from, Vec2 to, float thickness, const Ink& ink) {
  const float reach = thickness / 2 + 0.5F;
  if (from.y > to.y) std::swap(from, to);
  const Pen pen(ink);
  const float size = length(to - from);
  const Vec2 along = size > 0 ? (to - from) / size : Vec2{1, 0};
  const auto x_at = [&](float y, float if_level) {
    return to.y > from.y ? from.x + (to.x - from.x) * std::clamp((y - from.y) / (to.y - from.y), 0.0F, 1.0F) : if_level;
  };
  for (int y = held(from.y - reach, canvas.height); y < held(to.y + reach + 1, canvas.height); ++y) {
    const float centre = static_cast<float>(y) + 0.5F;
    const auto [left, right] = std::minmax({x_at(centre - reach, from.x), x_at(centre + reach, to.x)});
    for (int x = held(left - reach + 0.5F, canvas.width); x < held(right + reach + 0.5F, canvas.width); ++x) {
      const Vec2 offset = Vec2{static_cast<float>(x) + 0.5F, centre} - from;
      const float past_end = std::max(-dot(offset, along), dot(offset, along) - size);
      const float aside = std::abs(cross(offset, along));
      pen.touch(canvas.row(y)[x], reach - (past_end > 0 ? length({past_end, aside}) : aside));
    }
  }
}

void draw_disc(const Canvas& canvas, Vec2 centre, float radius, Colour colour) {
  const Pen pen({colour});
  const Pixel solid = to_pixel(colour);
  const float outer = radius + 0.5F;
  const float inner = std::max(radius - 0.5F, 0.0F);
  for (int y = held(centre.y - outer, canvas.height); y < held(centre.y + outer + 1, canvas.height); ++y) {
    const float down = static_cast<float>(y) + 0.5F - centre.y;
    const auto columns_within = [&](float reach) {
      const float half = std::sqrt(std::max(reach * reach - down * down, 0.0F));
      return std::pair(held(centre.x - half + 0.5F, canvas.width), held(centre.x + half + 0.5F, canvas.width));
    };
    const auto [left, right] = columns_within(outer);
    const auto [solid_left, solid_right] = columns_within(inner);
    std::fill(canvas.row(y) + solid_left, canvas.row(y) + solid_right, solid);
    for (const auto& [from, to] : {std::pair(left, solid_left), std::pair(solid_right, right)}) {
      for (int x = from; x < to; ++x) {
        pen.touch(canvas.row(y)[x], outer - length({static_cast<float>(x) + 0.5F - centre.x, down}));
      }
    }
  }
}

void draw_box(const Canvas& canvas, Vec2 top_left, Vec2 size, const Ink& ink) {
  const auto weight = static_cast<Pixel>(ink.opacity * 256);
  const Pixel added = to_pixel(ink.colour * ink.opacity, 0);
  const int left = held(top_left.x, canvas.width);
  const int right = held(top_left.x + size.x, canvas.width);
  for (int y = held(top_left.y, canvas.height); y < held(top_left.y + size.y, canvas.height); ++y) {
    for (Pixel& pixel : std::span(canvas.row(y) + left, canvas.row(y) + right)) {
      const auto faded = [&](Pixel channels) {
        return (pixel & channels) * (255 - std::min<Pixel>(weight, 255)) >> 8U & channels;
      };
      pixel = 0xFF000000 | ((faded(0xFF00FF) | faded(0xFF00)) + added);
    }
  }
}

}  // namespace liminal
