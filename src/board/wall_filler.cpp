// Everything upright, two columns at a time.
#include "board/fillers.hpp"

namespace liminal::board {
namespace {

// A mip level is chosen to keep under these many texels to a pixel.
constexpr float kMostAcross = 1.7F;
constexpr float kMostDown = 1.4F;

struct Rows {
  int top = 0;
  int bottom = 0;
};

// One column of a span.
struct Column {
  float slope;
  float depth;
  float u;
  float v_per_row;
};

// Goes down a column of texels. A position is in 2^-32 of a repeat, so it wraps by overflowing.
struct Descent {
  const std::uint8_t* texels;
  std::uint32_t position;
  std::uint32_t step;
};

struct Descents {
  static constexpr std::ptrdiff_t kStride = Target::kPairsInRow;

  Descent left;
  Descent right;
  unsigned shift;

  Texels next() {
    const Texels found{left.texels[left.position >> shift], right.texels[right.position >> shift]};
    left.position += left.step;
    right.position += right.step;
    return found;
  }
};

// What shows where v is outside 0 to 1.
enum class Part : std::uint8_t { kWhole, kUpperHalf, kFirstRow, kLastRow };

// Takes a half, a quarter or an eighth from each pixel by shifting, and adds as much of the veil's own colour.
void blend_veil(const Line& line) {
  const std::uint32_t alpha = line.palette->alphas[0];
  const unsigned shift = 1 + static_cast<unsigned>(alpha < 12) + static_cast<unsigned>(alpha < 6);
  const Pair mask = ((0xF800U >> shift & 0xF800U) | (0x07E0U >> shift & 0x07E0U) | 0x001FU >> shift) * kBothHalves;
  const auto part = [&](int gain) {
    return ((static_cast<std::uint32_t>(std::min(gain, Gain::kOne * 7 / 8) >> 8) * Picture::kWhite) >> shift) *
           kBothHalves;
  };
  const Gain gain = line.gains.data()[line.stretches / 2];
  const auto added = [&](int row) {
    const Channels dither = Channels{}.dithered(row);
    return Channels{part(gain.red) + dither.red, part(gain.green) + dither.green, part(gain.blue) + dither.blue}
        .packed();
  };
  const Pair even = added(line.row);
  const Pair odd = added(line.row + 1);
  Pair* to = line.to;
  for (const Pair* const end = to + Target::kPairsInRow * (line.count & ~1); to != end; to += 2 * Target::kPairsInRow) {
    to[0] += even - (to[0] >> shift & mask);
    to[Target::kPairsInRow] += odd - (to[Target::kPairsInRow] >> shift & mask);
  }
  if ((line.count & 1) != 0) *to += even - (*to >> shift & mask);
}

class WallFiller {
 public:
  WallFiller(const Target& target, const WallSpan& span, bool see_through)
      : target_(target),
        span_(span),
        picture_(target.contents.pictures[span.texture]),
        shader_(target.shader_for(span.texture, span.light.chart, span.lighting, span.eye)),
        per_focal_(1 / target.screen.lens.focal),
        width_(static_cast<float>(1 << picture_.width_bits)),
        height_(static_cast<float>(1 << picture_.height_bits)),
        see_through_(see_through && picture_.palette != kNone),
        repeats_(span.repeats_upwards && (span.kind == WallSpan::Kind::kWall || span.kind == WallSpan::Kind::kPillar)),
        skirted_(repeats_ && target.contents.world.textures[span.texture].skirted && picture_.height_bits > 1),
        v_at_horizon_(repeats_ && !skirted_ ? span.origin.y - std::floor(span.origin.y) : span.origin.y) {}

  // Both columns are drawn over the rows of either, and what was not theirs is then put back.
  void fill_pair(int column) {
    const Rows left = rows_of(column);
    const Rows right = rows_of(column + 1);
    const Rows either{std::min(left.top, right.top), std::max(left.bottom, right.bottom)};
    if (either.top >= either.bottom) return;
    Pair* const pairs = target_.pair_at(column, 0);
    const auto for_each_stray = [&](Rows own, auto visit) {
      for (int row = either.top; row < std::min(own.top, either.bottom); ++row) visit(row);
      for (int row = std::max(own.bottom, own.top); row < either.bottom; ++row) visit(row);
    };
    const auto keep = [&](int row) { target_.spare[row] = pairs[row * Target::kPairsInRow]; };
    for_each_stray(left, keep);
    for_each_stray(right, keep);
    draw(column, either);
    for_each_stray(left, [&](int row) { target_.at(column, row) = static_cast<std::uint16_t>(target_.spare[row]); });
    for_each_stray(
        right, [&](int row) { target_.at(column + 1, row) = static_cast<std::uint16_t>(target_.spare[row] >> 16U); });
  }

 private:
  [[nodiscard]] Rows rows_of(int column) const {
    const Region& region = span_.region;
    const int i = column - region.columns.left;
    if (i < 0 || i >= region.columns.count() || region.top[i] == region.bottom[i]) return {Board::kLargestSide, 0};
    return {region.top[i], region.bottom[i]};
  }

  [[nodiscard]] Column column_at(int column) const {
    const Columns columns = span_.region.columns;
    column = std::clamp(column, columns.left, columns.right - 1);
    const float slope = (static_cast<float>(column) + 0.5F - target_.screen.lens.centre) * per_focal_;
    const bool is_listed = span_.depths != nullptr;
    const float depth = is_listed ? span_.depths[column - columns.left] : 1 / span_.plane.nearness_at(slope);
    const float u = is_listed ? span_.us[column - columns.left] : span_.origin.x + depth * span_.u_per_depth.at(slope);
    return {slope, depth, span_.kind == WallSpan::Kind::kSprite ? held(u, 0, 0.9999F) : u,
            depth * span_.v_per_metre * per_focal_};
  }

  [[nodiscard]] float repeats_across() const {
    if (span_.depths != nullptr) return std::abs(right_.u - left_.u);
    const Ramp& u = span_.u_per_depth;
    const Ramp& nearness = span_.plane.nearness;
    return std::abs(u.per_slope * nearness.ahead - u.ahead * nearness.per_slope) * left_.depth * left_.depth *
           per_focal_;
  }

  [[nodiscard]] Vec2 normal() const {
    if (span_.kind != WallSpan::Kind::kPillar) return -left_of(span_.plane.along);
    return (Vec2{left_.slope, 1} * left_.depth - span_.plane.along) / span_.plane.distance;
  }

  [[nodiscard]] Gain flat_gain() const {
    const Ambience& ambience = span_.lighting.ambience;
    if (span_.kind == WallSpan::Kind::kSky) return target_.air.flat_gain(ambience, 0, 1);
    const float shading = span_.kind == WallSpan::Kind::kSprite ? 0 : target_.contents.world.atmosphere.wall_shading;
    const float edge_on = shading > 0 ? held(1 + dot(normal(), normalized({left_.slope, 1})), 0, 1) : 0;
    return target_.air.flat_gain(ambience, 1 / left_.depth, 1 - shading * edge_on);
  }

  void draw(int column, Rows rows) {
    left_ = column_at(column);
    right_ = column_at(column + 1);

    if (see_through_ && picture_.is_veil) return blend_veil(begin_line(column, rows));
    const float density = std::max(repeats_across() * width_ / kMostAcross, left_.v_per_row * height_ / kMostDown);
    const Mip level(picture_, target_.contents.texels.data(), Mip::level_for(picture_, density));
    if (repeats_ && !skirted_) return draw_part(column, rows, level, Part::kWhole);

    // A skirted texture's upper half repeats above it, and both agree on that half, so the change need not be exact.
    const auto row_at = [&](const Column& one, float v) {
      const float row = target_.screen.horizon + (v - v_at_horizon_) / one.v_per_row + 0.5F;
      return static_cast<int>(held(row, static_cast<float>(rows.top), static_cast<float>(rows.bottom)));
    };
    const auto v_at = [&](int row) { return v_at_horizon_ + target_.screen.drop(row) * left_.v_per_row; };
    // A picture ends where its texture does, so only its strays could be outside.
    const bool is_cut = span_.kind != WallSpan::Kind::kSky && !skirted_;
    const int first =
        is_cut || v_at(rows.top) > (skirted_ ? 0.05F : 0) ? rows.top : row_at(left_, skirted_ ? 0.25F : 0);
    const int end = is_cut ? rows.bottom : std::max({row_at(left_, 1), row_at(right_, 1), first});
    if (rows.top < first) draw_part(column, {rows.top, first}, level, skirted_ ? Part::kUpperHalf : Part::kFirstRow);
    if (first < end) draw_part(column, {first, end}, level, Part::kWhole);
    if (end < rows.bottom) draw_part(column, {end, rows.bottom}, level, Part::kLastRow);
  }

  [[nodiscard]] Descents descents_from(int row, const Mip& level, Part part) const {
    const unsigned halving = part == Part::kUpperHalf && level.height_bits > 1 ? 1 : 0;
    const auto descent = [&](const Column& one) -> Descent {
      const std::uint8_t* texels =
          level.texels + (fraction_bits(one.u) >> (16 - level.width_bits) << level.height_bits);
      if (part == Part::kFirstRow || part == Part::kLastRow) return {texels, part == Part::kLastRow ? ~0U : 0, 0};
      // Drawn in a little, so that rounding cannot wrap one end round to the other.
      const float v = (v_at_horizon_ + target_.screen.drop(row) * one.v_per_row) * 0.9996F + 0.0002F;
      return {texels, fraction_bits(v) << (16 + halving),
              std::bit_cast<std::uint32_t>(one.v_per_row * 0.9996F + 3) << (10 + halving)};
    };
    return {descent(left_), descent(right_), 32 - level.height_bits + halving};
  }

  void draw_part(int column, Rows rows, const Mip& level, Part part) {
    const Descents descents = descents_from(rows.top, level, part);
    Line& line = begin_line(column, rows);
    see_through_ ? fill_by_channel<Style{true, true, true}>(line, descents) : fill(line, descents);
  }

  Line& begin_line(int column, Rows rows) {
    Line& line = shader_.line;
    line.to = target_.pair_at(column, rows.top);
    line.row = rows.top;
    line.count = rows.bottom - rows.top;
    light(rows);
    return line;
  }

  void light(Rows rows) {
    // Light changes so slowly across a near wall that one pair's serves the next.
    const UprightChart& chart = span_.light;
    const int x = on_chart(chart.origin.x + (left_.u + right_.u) / 2 * chart.per_repeat.x);
    const bool is_alike = std::abs(rows.top - lit_.top) + std::abs(rows.bottom - lit_.bottom) <= 4 &&
                          static_cast<unsigned>(x) - static_cast<unsigned>(lit_x_) + reach_alike_ < 2 * reach_alike_;
    if (is_alike) return;
    shader_.begin(span_.kind == WallSpan::Kind::kSky ? 0 : left_.depth);
    if (!shader_.has_chart()) return shader_.light_evenly(flat_gain());
    const bool has_lamp = shader_.is_near_lamp(Vec2{left_.slope, 1} * left_.depth, 0);
    lit_ = rows;
    lit_x_ = x;
    reach_alike_ = picture_.is_veil ? 4 * Shader::kTexel : Shader::kTexel / (has_lamp ? 24 : 7);
    light_from_chart(x, has_lamp);
  }

  void light_from_chart(int x, bool has_lamp) {
    Line& line = shader_.line;
    const UprightChart& chart = span_.light;
    const Ramp y{chart.origin.y + span_.origin.y * chart.per_repeat.y, left_.v_per_row * chart.per_repeat.y};
    Spot spot;
    if (has_lamp)
      spot = {Vec2{left_.slope, 1} * left_.depth, 0, normal(), 0, span_.kind == WallSpan::Kind::kSprite ? 0.7F : 0};
    const float first = target_.screen.drop(line.row);
    const auto light_at = [&](int row) __attribute__((always_inline)) {
      const float drop = first + static_cast<float>(row);
      const Gain gain = shader_.baked_at(x, on_chart(y.at(drop)));
      if (!has_lamp) return gain;
      spot.height = -drop * left_.depth * per_focal_;
      return shader_.with_lamp(gain, spot);
    };
    if (line.count <= 2 * Shader::kShortLine || picture_.is_veil) return shader_.light_evenly(light_at(line.count / 2));

    // A stretch is about a texel and a half of the chart.
    const int wanted = static_cast<int>(held(1.5F / std::abs(y.per_slope), 18, has_lamp ? 24 : 36));
    line.stretches = std::clamp((line.count + wanted / 2) / wanted, 1, Line::kMostStretches);
    const int length = line.length();
    for (int i = 0; i <= line.stretches; ++i)
      shader_.set_gain(i, light_at(i < line.stretches ? i * length : line.count - 1));
  }

  const Target& target_;
  const WallSpan& span_;
  const Picture& picture_;
  Shader shader_;
  float per_focal_;
  float width_;
  float height_;
  bool see_through_;
  bool repeats_;
  bool skirted_;
  float v_at_horizon_;
  // Where the line's gains were worked out for, and how far across the chart they serve.
  Rows lit_;
  int lit_x_ = 0;
  unsigned reach_alike_ = 0;
  // Of the pair in hand.
  Column left_{};
  Column right_{};
};

}  // namespace

void fill_wall(const Target& target, const WallSpan& span, bool see_through) {
  WallFiller filler(target, span, see_through);
  const auto [left, right] = span.region.columns;
  for (int column = left & ~1; column < right; column += 2) filler.fill_pair(column);
}

}  // namespace liminal::board
