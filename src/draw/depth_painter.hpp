#pragma once

#include <span>

#include "core/view.hpp"

namespace liminal {

/// Fills spans with their depth instead of their colour.
class DepthPainter final : public Painter {
 public:
  DepthPainter(const View& view, std::span<float> depths, int width) : view_(view), depths_(depths), width_(width) {}

  void wall(const WallSpan& span) override;
  void plane(const Plane& plane, std::span<const RowSpan> rows) override;
  void fog(const Region& region, const Upright& at) override;
  void overlay(const WallSpan& span) override;
  void panel(const PanelSpan& /*span*/) override {}  // it lies in the ceiling
  void water(const WaterSpan& /*span*/) override {}  // the floor shows through it

 private:
  /// Calls `visit(depth_of_pixel, depth_of_plane, column, row)`.
  void for_each_pixel(const WallSpan& span, auto visit);

  const View& view_;
  std::span<float> depths_;
  std::ptrdiff_t width_;
};

}  // namespace liminal
