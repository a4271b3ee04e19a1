#pragma once

#include <algorithm>
#include <span>

#include "core/spans.hpp"

namespace liminal {

/// The rows of each column of a strip that are still to be painted. Surfaces are taken off its top and bottom.
class Window {
 public:
  static constexpr std::size_t rows_needed(int strip_width) { return 4 * static_cast<std::size_t>(strip_width); }

  /// `nearness` has an entry for each column.
  Window(const Projection& projection, Columns strip, std::span<Row> rows, std::span<float> nearness)
      : projection_(projection),
        first_column_(strip.left),
        tops_(rows.data()),
        bottoms_(tops_ + strip.count()),
        cut_(bottoms_ + strip.count()),
        waterline_(cut_ + strip.count()),
        nearness_(nearness.data()) {
    std::fill_n(tops_, strip.count(), Row{0});
    std::fill_n(bottoms_, strip.count(), static_cast<Row>(projection.height));
    std::copy_n(bottoms_, strip.count(), waterline_);
  }

  /// Leaves only a region to be painted.
  void close_to(const Region& region) {
    columns_ = region.columns;
    std::copy_n(region.top, columns_.count(), top());
    std::copy_n(region.bottom, columns_.count(), bottom());
  }

  /// Chooses the columns, and the upright plane in which the heights given next are measured.
  void stand_at(const Upright& plane, Columns columns) {
    columns_ = columns;
    const Ramp per_column{plane.nearness.at(projection_.lens.ray_slope(columns.left)),
                          plane.nearness.per_slope / projection_.lens.focal};
    const float farthest = plane.farthest;
    const float nearest = plane.nearest;
    for (int i = 0, count = columns.count(); i < count; ++i) {
      nearness_[i] = std::min(std::max(per_column.at(static_cast<float>(i)), farthest), nearest);
    }
  }

  /// The same for a curved surface, given its depth in each column.
  void stand_at(std::span<const float> depths, Columns columns) {
    columns_ = columns;
    std::ranges::transform(depths, nearness_, [](float depth) { return 1 / depth; });
  }

  [[nodiscard]] Region rest() const { return {columns_, top(), bottom()}; }

  /// Takes away what lies above a height, and gives it to `paint` unless it is empty.
  void take_above(float height, auto paint) { take(height, top(), {columns_, top(), cut_}, paint); }
  void take_below(float height, auto paint) { take(height, bottom(), {columns_, cut_, bottom()}, paint); }

  /// Writes the row at which a height cuts each column, held within what is left.
  void find_rows(float height, Row* rows) const {
    const float horizon = projection_.horizon + 0.5F;
    const float rise = height * projection_.lens.focal;
    const auto last = static_cast<float>(projection_.height);
    const Row* tops = top();
    const Row* bottoms = bottom();
    for (int i = 0, count = columns_.count(); i < count; ++i) {
      const auto row = static_cast<Row>(std::min(last, std::max(0.0F, horizon - rise * nearness_[i])));
      rows[i] = std::min(std::max(row, tops[i]), bottoms[i]);
    }
  }

  /// Writes the rows that look under a height for the first time, and so pass through water that lies there.
  void find_water(float height, Row* tops, Row* bottoms) {
    find_rows(height, tops);
    Row* const waterline = waterline_ + (columns_.left - first_column_);
    for (int i = 0; i < columns_.count(); ++i) {
      bottoms[i] = std::max(tops[i], std::min(bottom()[i], waterline[i]));
      waterline[i] = std::min(waterline[i], tops[i]);
    }
  }

  /// Calls `visit(Columns)` for each run of columns that still have rows.
  void for_each_open_run(auto visit) const {
    const Row* tops = top();
    const Row* bottoms = bottom();
    const int count = columns_.count();
    int closed = 0;
    for (int i = 0; i < count; ++i) closed += static_cast<int>(tops[i] == bottoms[i]);
    if (closed == 0) return visit(columns_);
    for (int i = 0; i < count && closed < count;) {
      while (i < count && tops[i] == bottoms[i]) ++i;
      const int start = i;
      while (i < count && tops[i] != bottoms[i]) ++i;
      if (i > start) visit(Columns{columns_.left + start, columns_.left + i});
    }
  }

 private:
  [[nodiscard]] Row* top() const { return tops_ + (columns_.left - first_column_); }
  [[nodiscard]] Row* bottom() const { return bottoms_ + (columns_.left - first_column_); }

  void take(float height, Row* bound, const Region& taken, auto paint) {
    find_rows(height, cut_);
    if (std::equal(cut_, cut_ + columns_.count(), bound)) return;
    paint(taken);
    std::copy_n(cut_, columns_.count(), bound);
  }

  const Projection& projection_;
  int first_column_;
  Columns columns_;
  Row* tops_;
  Row* bottoms_;
  Row* cut_;
  Row* waterline_;  // the highest row that has gone under water
  float* nearness_;
};

}  // namespace liminal
