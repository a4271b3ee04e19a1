// The vector kernels that fill spans. Each is compiled for several instruction sets and picks the best at run time.
#pragma once

#include <span>

#include "core/view.hpp"
#include "liminal/image.hpp"

namespace liminal {

/// Threads take the screen in strips this wide. It is fixed, so the picture does not depend on their number.
inline constexpr int kStripWidth = 192;

/// Where a strip is drawn. Kernels may read and write back the whole of any band that they touch.
struct Target {
  const View& view;
  Pixel* pixels;  ///< the top of the strip's first column
  std::ptrdiff_t stride;
  int first_column;

  [[nodiscard]] Pixel* at(int column, int row) const { return pixels + row * stride + (column - first_column); }
};

void fill_wall(const Target& target, const WallSpan& span);
void blend_wall(const Target& target, const WallSpan& span);
void blend_panel(const Target& target, const PanelSpan& span);
void fill_region(const Target& target, const Region& region, Pixel colour);
void fill_plane(const Target& target, const Plane& plane, std::span<const RowSpan> rows);

}  // namespace liminal
