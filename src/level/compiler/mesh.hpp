#pragma once

#include <span>
#include <vector>

#include "level/compiler/noding.hpp"

namespace liminal::compiler {

/// A planar subdivision as half-edges. Each has its face on the left, and half-edges 2n and 2n + 1 are one edge.
struct Mesh {
  std::vector<Node> nodes;
  std::vector<Index> origin;  ///< a node
  std::vector<Index> next;    ///< anticlockwise round the face

  /// Half-edge 0 faces the outside, beyond a frame that surrounds everything.
  static constexpr Index kOutside = 0;
  static constexpr Index twin(Index half) { return half ^ 1U; }

  [[nodiscard]] Index size() const { return static_cast<Index>(origin.size()); }
  [[nodiscard]] Node from(Index half) const { return nodes[origin[half]]; }
  [[nodiscard]] Node to(Index half) const { return from(twin(half)); }
  /// Whether it starts at one of the frame's corners, which are the last three nodes.
  [[nodiscard]] bool is_on_frame(Index half) const { return origin[half] + 3 >= nodes.size(); }
};

/// A constrained Delaunay triangulation, and which pieces lie on each of its edges.
struct Triangulation {
  Mesh mesh;
  std::vector<Index> half_of_piece;  ///< the half-edge that runs the same way
  std::vector<Index> first_piece;    ///< for each edge
  std::vector<Index> next_piece;     ///< on the same edge, in order

  [[nodiscard]] bool is_constrained(Index half) const { return first_piece[half / 2] != kNone; }

  /// Calls `visit(piece, runs_the_same_way)`.
  void for_each_piece(Index half, auto visit) const {
    for (Index piece = first_piece[half / 2]; piece != kNone; piece = next_piece[piece]) {
      visit(piece, half_of_piece[piece] == half);
    }
  }
};

/// The pieces must meet only at their ends.
Triangulation triangulate(std::span<const Segment> pieces);

/// Removes edges, longest first, wherever the two faces together are still convex. `removable` has an entry for each
/// edge. The half-edges of a removed edge are left with no `next`.
void merge_convex(Mesh& mesh, const std::vector<bool>& removable);

}  // namespace liminal::compiler
