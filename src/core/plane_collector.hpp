#pragma once

#include <array>
#include <span>

#include "core/spans.hpp"

namespace liminal {

/// Floors and ceilings are found column by column but are cheapest to fill row by row, where depth is constant.
/// This joins the pieces of each and cuts them into rows.
class PlaneCollector {
 public:
  static constexpr std::size_t kOpenPlanes = 12;

  static constexpr std::size_t rows_needed(int strip_width, int height) {
    return 2 * kOpenPlanes * static_cast<std::size_t>(strip_width) + static_cast<std::size_t>(height);
  }

  PlaneCollector(Columns strip, std::span<Row> memory, Painter& painter);

  void add(const Plane& plane, const Region& region);
  void flush();

 private:
  struct OpenPlane {
    Plane plane;
    Columns columns;
    int last_used = 0;
  };

  [[nodiscard]] Row* tops_of(const OpenPlane& open) const;
  OpenPlane& slot_for(const Plane& plane, Columns columns);
  void cut_into_rows(OpenPlane& open);

  Columns strip_;
  std::span<Row> bounds_;      // for each open plane, the strip's tops and then its bottoms
  std::span<Row> span_start_;  // for each row, the column at which its unfinished span began
  Painter& painter_;
  std::array<OpenPlane, kOpenPlanes> open_{};
  int clock_ = 0;
};

}  // namespace liminal
