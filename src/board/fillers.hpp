// What fills spans with RGB565, in plain C++.
#pragma once

#include "board/shading.hpp"
#include "liminal/board.hpp"

namespace liminal::board {

/// A strip, and what is needed to paint it.
struct Target {
  static constexpr std::ptrdiff_t kPairsInRow = Strip::kWidth / 2;

  const Contents& contents;
  const Projection& screen;
  Air air;
  Lamp& lamp;
  std::uint16_t* pixels;
  std::uint32_t* spare;  ///< a word for each row
  int first_column;

  [[nodiscard]] Half& at(int column, int row) const { return pixels[row * Strip::kWidth + column - first_column]; }
  /// The column must be even.
  [[nodiscard]] Pair* pair_at(int column, int row) const { return reinterpret_cast<Pair*>(&at(column, row)); }

  [[nodiscard]] Shader shader_for(Index texture, Index chart, const Lighting& lighting, const Pose& eye) const {
    return {contents,
            air,
            contents.pictures[texture],
            chart,
            lighting.clarity,
            chart != kNone && lamp.aim(eye) ? &lamp : nullptr};
  }
};

void fill_wall(const Target& target, const WallSpan& span, bool see_through);
void fill_plane(const Target& target, const Plane& plane, std::span<const RowSpan> rows);
void fill_fog(const Target& target, const Region& region);
void blend_panel(const Target& target, const PanelSpan& span);
void blend_water(const Target& target, const WaterSpan& span);

}  // namespace liminal::board
