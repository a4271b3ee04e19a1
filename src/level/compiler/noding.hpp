// Splits segments until they meet only at their ends.
#pragma once

#include <optional>
#include <vector>

#include "level/compiler/lattice.hpp"

namespace liminal::compiler {

/// Ends that are this close to each other or to a segment are joined to it (2 mm), so that a door typed to three
/// decimals lies on its slanting wall.
inline constexpr int kWeldDistance = 16;

struct Segment {
  Node from;
  Node to;
  Index source = 0;  ///< what it is a piece of
};

struct Crossing {
  Node at;
  Index first_source = 0;
  Index second_source = 0;
};

struct Noded {
  std::vector<Segment> pieces;      ///< in the order and direction of their sources; they may coincide
  std::vector<Crossing> crossings;  ///< among the segments as given
};

/// Returns nothing if the segments cross too often or too finely to be pulled apart.
std::optional<Noded> node_segments(std::vector<Segment> segments);

}  // namespace liminal::compiler
