// Floors and ceilings, a row at a time.
#include <utility>

#include "board/fillers.hpp"

namespace liminal::board {
namespace {

// A mip level is chosen to keep under these many texels to a pixel.
constexpr float kMostAcross = 1.4F;
constexpr float kMostDown = 2.2F;

// Goes across a mip level, with the fraction of u in the upper half of a word and that of v in the lower.
struct Traverse {
  const std::uint8_t* texels;
  std::uint32_t position;
  std::uint32_t step;
  std::uint32_t whole_bits;
  std::uint32_t joiner;  // multiplying by it puts a copy of v's whole bits just under u's
  unsigned shift;

  Traverse(const Level& level, Vec2 start, Vec2 per_column)
      : texels(level.texels),
        position(fraction_bits(start.x) << 16U | fraction_bits(start.y)),
        step(fraction_bits(per_column.x) << 16U | fraction_bits(per_column.y)),
        whole_bits(~(~0U >> level.width_bits) | ~(~0U >> level.height_bits) >> 16U),
        joiner(1 + (0x10000U >> level.width_bits)),
        shift(32 - level.width_bits - level.height_bits) {}

  Texels next() {
    const auto texel = [&] {
      return texels[(std::exchange(position, position + step) & whole_bits) * joiner >> shift];
    };
    return {texel(), texel()};
  }
};

class PlaneFiller {
 public:
  PlaneFiller(const Target& target, const Plane& plane)
      : target_(target),
        plane_(plane),
        picture_(target.contents.pictures[plane.texture]),
        light_(target.light_of(plane.chart, plane.eye)),
        across_(texels_in(plane.on_texture.right) / kMostAcross),
        down_(texels_in(plane.on_texture.ahead) / kMostDown * target.screen.lens.focal),
        chart_speed_(std::max(std::abs(plane.on_chart.right.x), std::abs(plane.on_chart.right.y))) {}

  // It draws whole pairs, and then puts back the pixel at either end that was not its own.
  void fill_row(RowSpan span) const {
    Half& before = target_.at(span.left & ~1, span.row);
    Half& after = target_.at((span.right - 1) | 1, span.row);
    const Half kept_before = before;
    const Half kept_after = after;
    draw(span);
    if ((span.left & 1) != 0) before = kept_before;
    if ((span.right & 1) != 0) after = kept_after;
  }

 private:
  [[nodiscard]] float texels_in(Vec2 repeats) const {
    return length({repeats.x * static_cast<float>(1 << picture_.width_bits),
                   repeats.y * static_cast<float>(1 << picture_.height_bits)});
  }

  void draw(RowSpan span) const {
    const int left = span.left & ~1;
    const float per_drop = 1 / std::max(std::abs(target_.screen.drop(span.row)), 1e-3F);
    const float per_column = std::abs(plane_.height) * per_drop;
    const float depth = per_column * target_.screen.lens.focal;
    const float aside = (static_cast<float>(left) + 0.5F - target_.screen.lens.centre) * per_column;
    const auto start_on = [&](const Mapping& on) { return on.origin + on.ahead * depth + on.right * aside; };
    Traverse traverse(Level(picture_, target_.contents.texels.data(), per_column * std::max(across_, down_ * per_drop)),
                      start_on(plane_.on_texture), plane_.on_texture.right * per_column);
    const std::uint32_t clear = target_.air.clear_share(depth, plane_.lighting);
    const Channels haze = target_.air.haze(clear).dithered(span.row);
    const Vec2 on_chart = start_on(plane_.on_chart) * ChartLight::kTexel;
    const auto gain_at = [&](int column) {
      const float along = static_cast<float>(column - left) * per_column;
      return light_.at(on_chart + plane_.on_chart.right * (along * ChartLight::kTexel), [&] {
        return Spot{{aside + along, depth}, plane_.height, {}, plane_.height < 0 ? 1.0F : -1.0F};
      });
    };

    // In pairs, for about two texels of the chart.
    int length = Target::kPairsInRow;
    if (light_.exists())
      length = static_cast<int>(held(1 / (chart_speed_ * per_column), 7, light_.has_lamp() ? 7 : Target::kPairsInRow));
    Gain last = light_.exists() ? gain_at(span.left) : target_.air.flat_gain(plane_.lighting.ambience, 1 / depth, 1);
    for (int column = left; column < span.right;) {
      const int rest = (span.right + 1 - column) / 2;
      const int count = rest < length + length / 2 ? rest : length;
      const Gain first = last;
      if (light_.exists()) last = gain_at(std::min(column + 2 * count, span.right - 1));
      const Stretch stretch{target_.pair_at(column, span.row), count, first.times(clear), last.times(clear)};
      if (first.exceeds(picture_.headroom) || last.exceeds(picture_.headroom)) {
        fill<Mode::kBright, 1>(stretch, picture_, traverse, haze, haze);
      } else {
        fill<Mode::kPlain, 1>(stretch, picture_, traverse, haze, haze);
      }
      column += 2 * count;
    }
  }

  const Target& target_;
  const Plane& plane_;
  const Picture& picture_;
  ChartLight light_;
  float across_;  // texels of the largest mip level, over the most that a pixel may cover
  float down_;
  float chart_speed_;  // texels of the chart in a metre along a row
};

}  // namespace

void fill_plane(const Target& target, const Plane& plane, std::span<const RowSpan> rows) {
  const PlaneFiller filler(target, plane);
  for (const RowSpan& span : rows) filler.fill_row(span);
}

}  // namespace liminal::board
