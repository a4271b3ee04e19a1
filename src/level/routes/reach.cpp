#include "level/routes/reach.hpp"

#include <utility>

namespace liminal::routes {
namespace {

// Any gap that is too narrow is beside a pillar, or beside a corner that is near one of its own cell's other edges.
bool has_narrow_place(const Terrain& terrain, Index cell, float scale) {
  constexpr std::size_t kMostCompared = 32;
  const float width = 2 * (terrain.movement().radius - kSlack);
  const auto is_pinched = [&](Vec2 point, float radius) {
    const float own = radius > 0 ? kSlack : 4 * kSlack;
    return !terrain.is_clear({.cell = cell, .position = point, .scale = scale}, width + radius, own);
  };
  bool is_narrow = false;
  terrain.for_each_post({.cell = cell, .scale = scale}, [&](const Sprite& sprite, Vec2, float radius) {
    is_narrow =
        is_narrow || (cell == terrain.world().things[sprite.thing].cell && is_pinched(sprite.pose.position, radius));
  });
  const auto edges = terrain.world().edges_of(cell);
  if (is_narrow) return true;
  return std::ranges::any_of(edges, [&](const Edge& corner) {
    bool is_near = edges.size() > kMostCompared;
    for (std::size_t i = 0; i < edges.size() && !is_near; ++i) {
      const Vec2 from = edges[i].start;
      const Vec2 to = edges[(i + 1) % edges.size()].start;
      is_near = corner.start != from && corner.start != to &&
                length(nearest_on_segment(corner.start, from, to) - corner.start) < width * scale;
    }
    return is_near && is_pinched(corner.start, 0);
  });
}

class Flood {
 public:
  explicit Flood(const Terrain& terrain) : terrain_(terrain), world_(terrain.world()) {
    reach_.smallest_scales.resize(world_.cells.size(), kInfinity);
  }

  Reach find(const Pose& start, std::span<const Pose> exits) && {
    state_of(start.cell, start.scale);
    for (Index state = 0; state < states_.size(); ++state) spread(state);
    std::vector<Index> safe_cells{start.cell};
    for (const Pose& exit : exits) safe_cells.push_back(exit.cell);
    std::ranges::sort(safe_cells);
    const std::vector<bool> is_safe = leading_to(safe_cells);
    for (const auto& [from, to, edge] : steps_) {
      if (!is_safe[from] || is_safe[to]) continue;
      const Portal* portal = passage(terrain_.scene(), world_.edges[edge], Traveller::kBody).portal;
      reach_.traps.push_back({states_[from].cell, edge, states_[to].cell,
                              portal == nullptr ? kNone : static_cast<Index>(portal - world_.portals.data()),
                              states_[from].scale});
    }
    return std::move(reach_);
  }

 private:
  struct Standing {
    Index cell;
    float scale;
  };

  struct Step {
    Index from;
    Index to;
    Index edge;
  };

  Index state_of(Index cell, float scale) {
    std::vector<Index>& known = states_by_cell_[size_class(scale)];
    if (known.empty()) known.resize(world_.cells.size(), kNone);
    if (known[cell] != kNone) return known[cell];
    states_.push_back({cell, scale});
    reach_.smallest_scales[cell] = std::min(reach_.smallest_scales[cell], scale);
    reach_.may_be_narrow = reach_.may_be_narrow || has_narrow_place(terrain_, cell, scale);
    return known[cell] = static_cast<Index>(states_.size() - 1);
  }

  void spread(Index state) {
    const auto [cell, scale] = states_[state];
    const auto [first, count] = world_.cells[cell].edges;
    for (Index index = first; index < first + count; ++index) {
      const Edge& edge = world_.edges[index];
      const Pose* on_crossing = terrain_.teleport_at(edge, false);
      const auto go = [&](Index far, float far_scale) { steps_.push_back({state, state_of(far, far_scale), index}); };
      const auto try_cell = [&](Index far, const Portal* portal) {
        if (!terrain_.can_pass(cell, far, scale, portal)) return;
        if (on_crossing != nullptr) go(on_crossing->cell, 1);
        go(far, portal != nullptr ? scale * portal->far_from_near.scale : scale);
      };
      if (const Pose* on_use = terrain_.teleport_at(edge, true); on_use != on_crossing) go(on_use->cell, 1);
      const Passage way = passage(terrain_.scene(), edge, Traveller::kBody);
      try_cell(way.neighbour, nullptr);
      if (way.portal == nullptr) continue;
      for (const Landing& landing : world_.sides[way.portal->to].landings.of(world_.landings))
        try_cell(landing.cell, way.portal);
    }
  }

  // For each state, whether any of the cells can be reached from it.
  [[nodiscard]] std::vector<bool> leading_to(const std::vector<Index>& cells) const {
    std::vector<Index> last_into(states_.size(), kNone);
    std::vector<Index> earlier(steps_.size());
    for (Index step = 0; step < steps_.size(); ++step) earlier[step] = std::exchange(last_into[steps_[step].to], step);
    std::vector<bool> leads(states_.size());
    std::vector<Index> open;
    const auto mark = [&](Index state) {
      if (!leads[state]) open.push_back(state);
      leads[state] = true;
    };
    for (Index state = 0; state < states_.size(); ++state) {
      if (std::ranges::binary_search(cells, states_[state].cell)) mark(state);
    }
    while (!open.empty()) {
      const Index state = open.back();
      open.pop_back();
      for (Index step = last_into[state]; step != kNone; step = earlier[step]) mark(steps_[step].from);
    }
    return leads;
  }

  const Terrain& terrain_;
  const World& world_;
  std::map<int, std::vector<Index>> states_by_cell_;  // for each size class
  std::vector<Standing> states_;
  std::vector<Step> steps_;
  Reach reach_;
};

}  // namespace

Reach find_reach(const Terrain& terrain, const Pose& start, std::span<const Pose> exits) {
  return Flood(terrain).find(start, exits);
}

}  // namespace liminal::routes
