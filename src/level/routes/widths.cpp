#include "level/routes/widths.hpp"

#include "level/cell_index.hpp"
#include "level/routes/openings.hpp"
#include "level/routes/search.hpp"

namespace liminal::routes {

Widths::Widths(Terrain& terrain, const Reach& reach) : terrain_(terrain), reach_(reach) {
  for (Index cell = 0; const float scale : reach.smallest_scales) {
    const Pose centre{.cell = cell, .position = centre_of(terrain.world(), cell), .scale = scale};
    is_sliver_.push_back(scale < kInfinity && !terrain.has_room(centre));
    ++cell;
  }
  const auto guide = [&](const std::vector<bool>& crossed) {
    const std::vector<bool> reached = with_slivers(crossed);
    std::vector<Index> sought;
    for (Index cell = 0; cell < reached.size(); ++cell) {
      if (reach.smallest_scales[cell] < kInfinity && !reached[cell]) sought.push_back(cell);
    }
    return sought.empty() ? sought : remoteness_from(std::move(sought));
  };
  Search search(terrain);
  reached_ = with_slivers(search.explore(reach.entrances, guide));
  for (const Approach& arrival : search.arrivals()) {
    if (arrival.corner == kNone) footholds_.push_back(arrival.pose);
  }
}

// A way on from somewhere near that was reached saves searching the whole level.
bool Widths::has_route_to(const Pose& place) {
  const std::vector<Index> remoteness = remoteness_from({place.cell});
  const auto nearest =
      std::ranges::min_element(footholds_, {}, [&](const Pose& pose) { return remoteness[pose.cell]; });
  const auto leads_there = [&](const Pose& from) { return !Search(terrain_).shortest(from, place).empty(); };
  return leads_there(*nearest) || leads_there(reach_.entrances.front());
}

std::vector<bool> Widths::with_slivers(std::vector<bool> reached) const {
  const auto cells = terrain_.world().cells;
  std::vector<Index> open;
  for (Index cell = 0; cell < reached.size(); ++cell) {
    if (reached[cell]) open.push_back(cell);
  }
  while (!open.empty()) {
    const Index cell = open.back();
    open.pop_back();
    for_each_opening(terrain_.scene(), cell, [&](const Opening& opening) {
      if (reached[opening.far] || !is_sliver_[opening.far]) return;
      const float width = 2 * (terrain_.movement().radius - kSlack) * reach_.smallest_scales[cell];
      const bool is_inside = opening.portal == nullptr && cells[cell].room == cells[opening.far].room;
      if (length(opening.to - opening.from) < width && !is_inside) return;
      reached[opening.far] = true;
      open.push_back(opening.far);
    });
  }
  return reached;
}

std::vector<Index> Widths::remoteness_from(std::vector<Index> cells) const {
  std::vector<Index> remoteness(is_sliver_.size(), kNone);
  for (const Index cell : cells) remoteness[cell] = 0;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    for_each_opening(terrain_.scene(), cells[i], [&](const Opening& opening) {
      if (remoteness[opening.far] != kNone) return;
      remoteness[opening.far] = remoteness[opening.near] + 1;
      cells.push_back(opening.far);
    });
  }
  return remoteness;
}

}  // namespace liminal::routes
