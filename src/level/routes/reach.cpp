#include "level/routes/reach.hpp"

#include <utility>

#include "level/cell_index.hpp"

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

// Those from which a rule can take the player away. One that names no room may fire anywhere.
std::vector<Index> cells_that_rules_lead_from(const World& world) {
  const auto leads_away = [](const Effect& effect) {
    return effect.kind == Effect::Kind::kTeleport || effect.kind >= Effect::Kind::kGo;
  };
  const auto names_rooms = [](const Condition& condition) {
    return (condition.kind == Condition::Kind::kEnter || condition.kind == Condition::Kind::kIn) &&
           !condition.negated && condition.agents.count == 0;
  };
  std::vector<bool> is_named(world.rooms.size());
  bool is_anywhere = false;
  for (const Rule& rule : world.rules) {
    if (std::ranges::none_of(rule.effects.of(world.effects), leads_away)) continue;
    const auto conditions = rule.conditions.of(world.conditions);
    const auto where = std::ranges::find_if(conditions, names_rooms);
    is_anywhere |= where == conditions.end();
    if (is_anywhere) break;
    for (const Subject room : where->subjects.of(world.subjects)) is_named[room.index] = true;
  }
  std::vector<Index> cells;
  for (Index cell = 0; cell < world.cells.size(); ++cell) {
    if (is_anywhere || is_named[world.cells[cell].room]) cells.push_back(cell);
  }
  return cells;
}

class Flood {
 public:
  explicit Flood(const Terrain& terrain) : terrain_(terrain), world_(terrain.world()) {
    reach_.smallest_scales.resize(world_.cells.size(), kInfinity);
    for (const Effect& effect : world_.effects) {
      if (effect.kind == Effect::Kind::kLink) links_.emplace(effect.subject.index, effect.other);
    }
  }

  Reach find(const Pose& start, std::span<const Pose> exits) && {
    reach_.entrances = {start};
    for (const Effect& effect : world_.effects) {
      if (effect.kind == Effect::Kind::kTeleport) reach_.entrances.push_back(effect.place);
    }
    for (const Pose& entrance : reach_.entrances) state_of(entrance.cell, entrance.scale);
    for (Index state = 0; state < states_.size(); ++state) spread(state);
    std::vector<Index> safe_cells = cells_that_rules_lead_from(world_);
    safe_cells.push_back(start.cell);
    for (const Pose& exit : exits) safe_cells.push_back(exit.cell);
    std::ranges::sort(safe_cells);
    const std::vector<bool> is_safe = leading_to(safe_cells);
    for (const auto& [from, to, edge, portal] : steps_) {
      if (!is_safe[from] || is_safe[to]) continue;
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
    const Portal* portal;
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
      const auto go = [&](Index far, float far_scale, const Portal* portal = nullptr) {
        steps_.push_back({state, state_of(far, far_scale), index, portal});
      };
      const auto try_cell = [&](Index far, const Portal* portal) {
        if (!terrain_.can_pass(cell, far, scale, portal)) return;
        if (on_crossing != nullptr) go(on_crossing->cell, 1);
        go(far, portal != nullptr ? scale * portal->far_from_near.scale : scale, portal);
      };
      if (const Pose* on_use = terrain_.teleport_at(edge, true); on_use != on_crossing) go(on_use->cell, 1);
      const auto try_way = [&](Passage way) {
        try_cell(way.neighbour, nullptr);
        if (way.portal == nullptr) return;
        for (const Landing& landing : world_.sides[way.portal->to].landings.of(world_.landings))
          try_cell(landing.cell, way.portal);
      };
      try_way(passage(terrain_.scene(), edge, Traveller::kBody));
      if (edge.face == kNone) continue;
      for (auto [link, end] = links_.equal_range(world_.faces[edge.face].side); link != end; ++link) {
        const std::size_t known = steps_.size();
        try_way(passage_with(world_, edge, link->second, Traveller::kBody));
        for (const Step& step : std::span(steps_).subspan(known)) add_entrance(states_[step.to]);
      }
    }
  }

  // The search that judges widths knows only the portals that stand at the start, so it sets out afresh past the
  // others.
  void add_entrance(Standing beyond) {
    reach_.entrances.push_back({.cell = beyond.cell,
                                .position = centre_of(world_, beyond.cell),
                                .z = world_.rooms[world_.cells[beyond.cell].room].heights.floor,
                                .scale = beyond.scale});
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
  std::multimap<Index, Index> links_;                 // the portals that rules can put on each side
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
