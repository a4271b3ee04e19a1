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
  static constexpr std::ptrdiff_t kStride = 1;

  const std::uint8_t* texels;
  std::uint32_t whole_bits;
  std::uint32_t joiner;  // multiplying by it puts a copy of v's whole bits just under u's
  unsigned shift;
  std::uint32_t position;
  std::uint32_t step;

  static Traverse of(const Mip& mip) {
    return {mip.texels, ~(~0U >> mip.width_bits) | ~(~0U >> mip.height_bits) >> 16U, 1 + (0x10000U >> mip.width_bits),
            32 - mip.width_bits - mip.height_bits};
  }

  Texels next() {
    const auto texel = [&] {
      return texels[(std::exchange(position, position + step) & whole_bits) * joiner >> shift];
    };
    return {texel(), texel()};
  }
};

// Where a row lies in the eye's frame.
struct Place {
  float depth;
  float aside;  // at its first pair
  float per_column;

  [[nodiscard]] Vec2 start_on(const Mapping& on) const { return on.origin + on.ahead * depth + on.right * aside; }
};

class PlaneFiller {
 public:
  PlaneFiller(const Target& target, const Plane& plane)
      : target_(target),
        plane_(plane),
        picture_(target.contents.pictures[plane.texture]),
        shader_(target.shader_for(plane.texture, plane.chart, plane.lighting, plane.eye)),
        across_(texels_in(plane.on_texture.right) / kMostAcross),
        down_(texels_in(plane.on_texture.ahead) / kMostDown * target.screen.lens.focal),
        chart_speed_(std::max(std::abs(plane.on_chart.right.x), std::abs(plane.on_chart.right.y))) {}

  void fill_row(RowSpan span) {
    const int left = span.left & ~1;
    const float per_drop = 1 / std::max(std::abs(target_.screen.drop(span.row)), 1e-3F);
    const float per_column = std::abs(plane_.height) * per_drop;
    const Place place{per_column * target_.screen.lens.focal,
                      (static_cast<float>(left) + 0.5F - target_.screen.lens.centre) * per_column, per_column};
    if (const int level = Mip::level_for(picture_, per_column * std::max(across_, down_ * per_drop)); level != level_) {
      traverse_ = Traverse::of({picture_, target_.contents.texels.data(), level});
      level_ = level;
    }
    const auto joined = [](Vec2 repeats) { return fraction_bits(repeats.x) << 16U | fraction_bits(repeats.y); };
    traverse_.position = joined(place.start_on(plane_.on_texture));
    traverse_.step = joined(plane_.on_texture.right * per_column);

    Line& line = shader_.line;
    line.to = target_.pair_at(left, span.row);
    line.count = (span.right + 1 - left) / 2;
    if (!is_lit_alike(span)) light(span, place, per_drop);

    line.row = span.row;

    // It draws whole pairs, and then puts back the pixel at either end that was not its own.
    Half* const pixels = reinterpret_cast<Half*>(line.to);
    const Half before = pixels[0];
    const Half after = pixels[2 * line.count - 1];
    fill(line, traverse_);
    if ((span.left & 1) != 0) pixels[0] = before;
    if ((span.right & 1) != 0) pixels[2 * line.count - 1] = after;
  }

 private:
  [[nodiscard]] float texels_in(Vec2 repeats) const {
    return length({repeats.x * static_cast<float>(1 << picture_.width_bits),
                   repeats.y * static_cast<float>(1 << picture_.height_bits)});
  }

  // Light changes so slowly that one row's serves its neighbours too.
  [[nodiscard]] bool is_lit_alike(RowSpan span) const {
    return std::abs(span.row - lit_.row) <= rows_alike_ &&
           std::abs(span.left - lit_.left) + std::abs(span.right - lit_.right) <= 12;
  }

  void light(RowSpan span, const Place& place, float per_drop) {
    Line& line = shader_.line;
    shader_.begin(place.depth);
    lit_ = span;
    rows_alike_ = 1;
    if (!shader_.has_chart())
      return shader_.light_evenly(target_.air.flat_gain(plane_.lighting.ambience, 1 / place.depth, 1));

    const float metres = static_cast<float>(span.right - 1 - (span.left & ~1)) * place.per_column;
    const bool has_lamp = shader_.is_near_lamp({place.aside + metres / 2, place.depth}, metres / 2);
    if (place.depth * per_drop * chart_speed_ < 0.2F) rows_alike_ = has_lamp ? 2 : 3;
    // A stretch for every three texels of the chart, and of at least 16 pixels.
    const int most = std::max(line.count / 8, 1);
    line.stretches =
        has_lamp ? most : 1 + static_cast<int>(std::min(metres * chart_speed_ / 3, static_cast<float>(most - 1)));
    const float per_stretch = metres / static_cast<float>(line.stretches);
    const Vec2 start = place.start_on(plane_.on_chart);
    const auto light_at = [&](float along) __attribute__((always_inline)) {
      const Vec2 at = start + plane_.on_chart.right * along;
      const Gain gain = shader_.baked_at(on_chart(at.x), on_chart(at.y));
      if (!has_lamp) return gain;
      return shader_.with_lamp(
          gain, {{place.aside + along, place.depth}, plane_.height, {}, plane_.height < 0 ? 1.0F : -1.0F});
    };
    if (line.count <= Shader::kShortLine) return shader_.light_evenly(light_at(metres / 2));
    for (int i = 0; i <= line.stretches; ++i) shader_.set_gain(i, light_at(static_cast<float>(i) * per_stretch));
  }

  const Target& target_;
  const Plane& plane_;
  const Picture& picture_;
  Shader shader_;
  float across_;  // texels of the largest mip level, over the most that a pixel may cover
  float down_;
  float chart_speed_;  // texels of the chart in a metre along a row
  int level_ = -1;
  Traverse traverse_{};
  RowSpan lit_{};  // the row that the line's gains were worked out for
  int rows_alike_ = -1;
};

}  // namespace

void fill_plane(const Target& target, const Plane& plane, std::span<const RowSpan> rows) {
  PlaneFiller filler(target, plane);
  for (const RowSpan& span : rows) filler.fill_row(span);
}

}  // namespace liminal::board
