#include "level/routes/dead_ends.hpp"

#include <ranges>

namespace liminal::routes {

DeadEnds::DeadEnds(const Terrain& terrain, Index from_cell, Index to_cell)
    : world_(terrain.world()), mouths_(world_.cells.size()) {
  constexpr Index kPinned = 1U << 30U;
  // With the neighbours' numbers combined by exclusive or, the last one that is left can be read off.
  struct Links {
    Index count = 0;
    Index neighbours = 0;
  };
  std::vector<Links> links(world_.cells.size());
  for (Index cell = 0; cell < links.size(); ++cell) {
    for (const Edge& edge : world_.edges_of(cell)) {
      if (edge.beyond != kNone) links[cell] = {links[cell].count + 1, links[cell].neighbours ^ edge.beyond};
      if (terrain.teleport_at(edge, true) != nullptr) links[cell].count |= kPinned;
    }
  }
  const auto pin = [&](Index cell) {
    if (cell != kNone) links[cell].count |= kPinned;
  };
  for (const Index cell : {from_cell, to_cell}) pin(cell);
  for (const Landing& landing : world_.landings) pin(landing.cell);
  for (const Trigger& trigger : world_.triggers) pin(trigger.teleport.cell);
  for (const Sprite& sprite : world_.sprites) {
    if (world_.things[sprite.thing].shape == Shape::kPillar) pin(sprite.pose.cell);
  }

  std::vector<Index> stripped;
  for (Index first = 0; first < links.size(); ++first) {
    for (Index cell = first; links[cell].count == 1;) {
      const Index parent = links[cell].neighbours;
      links[cell].count = 0;
      links[parent] = {links[parent].count - 1, links[parent].neighbours ^ cell};
      mouths_[cell] = {cell, parent};
      stripped.push_back(cell);
      cell = parent;
    }
  }
  for (const Index cell : stripped | std::views::reverse) {
    if (const Mouth outer = mouths_[mouths_[cell].towards]; outer.cell != kNone) mouths_[cell] = outer;
  }
}

float DeadEnds::depth_of(Index cell, Vec2 point) const {
  const auto [mouth, towards] = mouths_[cell];
  if (mouth == kNone) return 0;
  const auto edges = world_.edges_of(mouth);
  const auto edge = std::ranges::find(edges, towards, &Edge::beyond);
  return length(nearest_on_segment(point, edge->start, (edge + 1 == edges.end() ? edges.front() : edge[1]).start) -
                point);
}

}  // namespace liminal::routes
