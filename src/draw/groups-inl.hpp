// Neighbouring columns that go down the screen together. Compiled once for each instruction set.
#if defined(LIMINAL_DRAW_GROUPS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LIMINAL_DRAW_GROUPS_INL
#undef LIMINAL_DRAW_GROUPS_INL
#else
#define LIMINAL_DRAW_GROUPS_INL
#endif

#include "draw/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace liminal::HWY_NAMESPACE {

/// One vector of columns. Lanes outside the span repeat its outermost column and have no rows.
class Group {
 public:
  HWY_INLINE Group(const Target& target, const Region& region, int first_column)
      : pixels_(target.at(first_column, 0)), stride_(target.stride), first_column_(first_column) {
    const Ints all = hn::Iota(kInts, first_column);
    columns = hn::Clamp(all, ints(region.columns.left), ints(region.columns.right - 1));
    const auto rows_from = [&](const Row* rows) HWY_ATTR {
      return per_column(region.columns, [&](int start, std::size_t count) HWY_ATTR {
        return hn::PromoteTo(kInts, hn::LoadN(hn::Rebind<Row, decltype(kInts)>(), rows + start, count));
      });
    };
    const Ints top = rows_from(region.top);
    const Ints bottom = rows_from(region.bottom);
    const Mask live = hn::And(all == columns, top < bottom);
    top_ = hn::IfThenElse(live, top, ints(INT16_MAX));
    bottom_ = hn::IfThenElseZero(live, bottom);
    first_row = hn::ReduceMin(kInts, top_);
    end_row = hn::ReduceMax(kInts, bottom_);
    first_full_row_ = hn::ReduceMax(kInts, top_);
    end_full_row_ = hn::ReduceMin(kInts, bottom_);
  }

  /// Each lane's entry of a list that has one for each of `listed`. `load(start, most)` reads a vector of them.
  [[nodiscard]] HWY_INLINE auto per_column(Columns listed, auto load) const -> decltype(load(0, 0)) {
    const int first = std::max(first_column_, listed.left);
    const auto loaded = load(first - listed.left, static_cast<std::size_t>(listed.right - first));
    return hn::TableLookupLanes(loaded, hn::IndicesFromVec(hn::DFromV<decltype(loaded)>(), columns - ints(first)));
  }

  [[nodiscard]] HWY_INLINE Floats slopes(const Lens& lens) const {
    return (to_floats(columns) + floats(0.5F - lens.centre)) / floats(lens.focal);
  }

  /// Rows are too far apart for the processor to see what is coming.
  HWY_INLINE void prefetch(int from_row, int to_row) const {
    for (int row = from_row; row < to_row && first_column_ % kBandWidth == 0; ++row)
      hwy::Prefetch(pixels_ + row * stride_);
  }

  /// `next(row)` gives the pixels of each row in turn.
  template <bool kBlend>
  HWY_INLINE void put_rows(int row, int end, auto next) const {
    Pixel* to = pixels_ + row * stride_;
    const auto pixels = [&]() HWY_ATTR { return kBlend ? over(next(row), hn::LoadU(kPixels, to)) : next(row); };
    for (int ragged_end = std::min(first_full_row_, end);; ragged_end = end) {
      for (; row < ragged_end; ++row, to += stride_)
        store_where(hn::AndNot(ints(row) < top_, ints(row) < bottom_), pixels(), to);
      for (const int full_end = std::min(end_full_row_, end); row < full_end; ++row, to += stride_)
        hn::StoreU(pixels(), kPixels, to);
      if (row >= end) return;
    }
  }

  template <bool kBlend>
  HWY_INLINE void put_rows(auto next) const {
    put_rows<kBlend>(first_row, end_row, next);
  }

  Ints columns;
  int first_row;
  int end_row;

 private:
  Pixel* pixels_;
  std::ptrdiff_t stride_;
  int first_column_;
  Ints top_;
  Ints bottom_;
  int first_full_row_;
  int end_full_row_;
};

template <class Visit>
HWY_INLINE void for_each_group(const Target& target, const Region& region, Visit visit) {
  for (int column = region.columns.left / kLanes * kLanes; column < region.columns.right; column += kLanes) {
    const Group group(target, region, column);
    if (group.first_row < group.end_row) visit(group);
  }
}

}  // namespace liminal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
