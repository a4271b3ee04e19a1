#include "core/plane_collector.hpp"

#include <algorithm>
#include <utility>

namespace liminal {

PlaneCollector::PlaneCollector(Columns strip, std::span<Row> memory, Painter& painter)
    : strip_(strip),
      bounds_(memory.first(rows_needed(strip.count(), 0))),
      span_start_(memory.subspan(bounds_.size())),
      painter_(painter) {}

void PlaneCollector::add(const Plane& plane, const Region& region) {
  OpenPlane& open = slot_for(plane, region.columns);
  open.last_used = ++clock_;
  Row* top = tops_of(open) + (region.columns.left - strip_.left);
  std::copy_n(region.top, region.columns.count(), top);
  std::copy_n(region.bottom, region.columns.count(), top + strip_.count());
}

void PlaneCollector::flush() {
  for (OpenPlane& open : open_) cut_into_rows(open);
}

Row* PlaneCollector::tops_of(const OpenPlane& open) const {
  return bounds_.data() + (&open - open_.data()) * 2 * strip_.count();
}

PlaneCollector::OpenPlane& PlaneCollector::slot_for(const Plane& plane, Columns columns) {
  for (OpenPlane& open : open_) {
    const bool touches = open.columns.right == columns.left || open.columns.left == columns.right;
    if (touches && open.columns.count() > 0 && open.plane == plane) {
      open.columns = {std::min(open.columns.left, columns.left), std::max(open.columns.right, columns.right)};
      return open;
    }
  }
  OpenPlane& stalest = *std::ranges::min_element(open_, {}, &OpenPlane::last_used);
  cut_into_rows(stalest);
  stalest = {plane, columns};
  return stalest;
}

void PlaneCollector::cut_into_rows(OpenPlane& open) {
  if (open.columns.count() == 0) return;
  std::array<RowSpan, 64> batch;
  std::size_t count = 0;
  const auto end_rows = [&](int from, int to, int column) {
    for (int row = from; row < to; ++row) {
      batch[count++] = {static_cast<Row>(row), span_start_.data()[row], static_cast<Row>(column)};
      if (count == batch.size()) painter_.plane(open.plane, std::span(batch).first(std::exchange(count, 0)));
    }
  };
  const auto begin_rows = [&](int from, int to, int column) {
    for (int row = from; row < to; ++row) span_start_.data()[row] = static_cast<Row>(column);
  };

  const Row* tops = tops_of(open);
  const Row* bottoms = tops + strip_.count();
  int top = 0;
  int bottom = 0;
  for (int column = open.columns.left; column < open.columns.right; ++column) {
    const int new_top = tops[column - strip_.left];
    const int new_bottom = bottoms[column - strip_.left];
    if (new_top == top && new_bottom == bottom) continue;
    end_rows(top, std::min(bottom, new_top), column);
    end_rows(std::max(top, new_bottom), bottom, column);
    begin_rows(new_top, std::min(new_bottom, top), column);
    begin_rows(std::max(new_top, bottom), new_bottom, column);
    top = new_top;
    bottom = new_bottom;
  }
  end_rows(top, bottom, open.columns.right);
  if (count > 0) painter_.plane(open.plane, std::span(batch).first(count));
  open.columns = {};
}

}  // namespace liminal
