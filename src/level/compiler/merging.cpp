#include <algorithm>

#include "level/compiler/mesh.hpp"

namespace liminal::compiler {

void merge_convex(Mesh& mesh, const std::vector<bool>& removable) {
  std::vector<Index> previous(mesh.size());
  for (Index half = 0; half < mesh.size(); ++half) previous[mesh.next[half]] = half;

  // Slanting edges go first, so that rooms drawn on a grid come out as rectangles.
  std::vector<std::pair<std::int64_t, Index>> candidates;
  for (Index half = 0; half < mesh.size(); half += 2) {
    if (!removable[half / 2]) continue;
    const Node from = mesh.from(half);
    const Node to = mesh.to(half);
    const std::int64_t slanting = from.x != to.x && from.y != to.y ? std::int64_t{1} << 60U : 0;
    candidates.emplace_back(-distance_squared(from, to) - slanting, half);
  }
  std::ranges::sort(candidates);

  const auto stays_convex = [&](Index half) {
    const Node before = mesh.from(previous[half]);
    const Node after = mesh.to(mesh.next[Mesh::twin(half)]);
    const std::int64_t turn = orientation(before, mesh.from(half), after);
    return turn > 0 || (turn == 0 && dot_from(mesh.from(half), before, after) < 0);
  };
  for (const auto& [priority, first] : candidates) {
    if (!stays_convex(first) || !stays_convex(Mesh::twin(first))) continue;
    for (const Index half : {first, Mesh::twin(first)}) {
      const Index after = mesh.next[Mesh::twin(half)];
      mesh.next[previous[half]] = after;
      previous[after] = previous[half];
    }
    mesh.next[first] = mesh.next[Mesh::twin(first)] = kNone;
  }
}

}  // namespace liminal::compiler
