#include "level/cell_index.hpp"

#include <algorithm>
#include <bit>

namespace liminal {
namespace {

constexpr Index kCellsPerLeaf = 8;

bool holds(std::span<const Edge> edges, Vec2 point) {
  Vec2 start = edges.back().start;
  for (const Edge& next : edges) {
    if (cross(start - point, next.start - point) < 0) return false;
    start = next.start;
  }
  return true;
}

}  // namespace

std::vector<Zone::Box> index_cells(const World& world, Slice cells) {
  const std::size_t leaves = std::bit_ceil(cells.count / kCellsPerLeaf + 1);
  std::vector<Zone::Box> boxes(2 * leaves);
  for (Index i = 0; i < cells.count; ++i) {
    Zone::Box& leaf = boxes[leaves + i / kCellsPerLeaf];
    for (const Edge& edge : world.edges_of(cells.first + i)) leaf.take_in(edge.start);
  }
  for (std::size_t node = boxes.size() - 1; node > 1; --node) {
    if (boxes[node].low.x == kInfinity) continue;
    boxes[node / 2].take_in(boxes[node].low);
    boxes[node / 2].take_in(boxes[node].high);
  }
  return boxes;
}

Index find_cell(const World& world, const Zone& zone, Vec2 point) {
  const auto leaves = static_cast<Index>(zone.boxes.size() / 2);
  for (std::vector<Index> open{1}; !open.empty();) {
    const Index node = open.back();
    open.pop_back();
    const auto& [low, high] = zone.boxes[node];
    if (!(point.x >= low.x && point.x <= high.x && point.y >= low.y && point.y <= high.y)) continue;
    if (node < leaves) {
      open.insert(open.end(), {2 * node + 1, 2 * node});
      continue;
    }
    const Index first = (node - leaves) * kCellsPerLeaf;
    for (Index i = first; i < std::min(first + kCellsPerLeaf, zone.cells.count); ++i) {
      if (holds(world.edges_of(zone.cells.first + i), point)) return zone.cells.first + i;
    }
  }
  return kNone;
}

double area_of(const World& world, Index cell) {
  const auto edges = world.edges_of(cell);
  double twice = 0;
  for (std::size_t i = 2; i < edges.size(); ++i) {
    twice += cross(edges[i - 1].start - edges[0].start, edges[i].start - edges[0].start);
  }
  return twice / 2;
}

Vec2 centre_of(const World& world, Index cell) {
  const auto edges = world.edges_of(cell);
  Vec2 moment;
  float weight = 0;
  for (std::size_t i = 2; i < edges.size(); ++i) {
    const Vec2 a = edges[i - 1].start - edges[0].start;
    const Vec2 b = edges[i].start - edges[0].start;
    moment = moment + (a + b) * cross(a, b);
    weight += 3 * cross(a, b);
  }
  return weight > 0 ? edges[0].start + moment / weight : edges[0].start;
}

}  // namespace liminal
