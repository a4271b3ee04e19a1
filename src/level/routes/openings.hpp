#pragma once

#include "core/crossing.hpp"

namespace liminal::routes {

/// An edge that leads from one cell to another, however high, low or narrow it is.
struct Opening {
  Index near;
  Index far;
  const Portal* portal;
  Vec2 from;
  Vec2 to;
};

void for_each_opening(const Scene& scene, Index cell, auto visit) {
  const World& world = scene.world;
  const auto edges = world.edges_of(cell);
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const Passage way = passage(scene, edges[i], Traveller::kBody);
    Opening opening{cell, way.neighbour, way.portal, edges[i].start, edges[(i + 1) % edges.size()].start};
    if (way.neighbour != kNone) visit(opening);
    if (way.portal == nullptr) continue;
    for (const Landing& landing : world.sides[way.portal->to].landings.of(world.landings)) {
      opening.far = landing.cell;
      visit(opening);
    }
  }
}

}  // namespace liminal::routes
