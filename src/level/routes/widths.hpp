#pragma once

#include "level/routes/reach.hpp"

namespace liminal::routes {

/// Narrows a `Reach` down to where a body's width lets it go. A cell with room to stand must be crossed by a real way,
/// and a sliver takes after the cells beside it.
class Widths {
 public:
  Widths(Terrain& terrain, const Reach& reach);

  [[nodiscard]] const std::vector<bool>& reached() const { return reached_; }
  [[nodiscard]] bool is_sliver(Index cell) const { return is_sliver_[cell]; }
  /// From the first of the entrances.
  bool has_route_to(const Pose& place);

 private:
  [[nodiscard]] std::vector<bool> with_slivers(std::vector<bool> reached) const;
  /// For each cell, how many openings it is from any of some.
  [[nodiscard]] std::vector<Index> remoteness_from(std::vector<Index> cells) const;

  Terrain& terrain_;
  const Reach& reach_;
  std::vector<bool> is_sliver_;
  std::vector<bool> reached_;
  std::vector<Pose> footholds_;  // that a real way leads to
};

}  // namespace liminal::routes
