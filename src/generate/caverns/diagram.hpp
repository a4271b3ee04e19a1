// A Voronoi diagram, as cells that share their corners.
#pragma once

#include <span>
#include <vector>

#include "liminal/plan.hpp"

namespace liminal::generate {

struct Diagram {
  /// An edge of a cell, which ends where the next one starts.
  struct Rim {
    Index corner = 0;
    Index beyond = kNone;
  };

  std::vector<Point> corners;
  std::vector<Rim> rims;
  /// Anticlockwise, for each site. Empty if the cell reaches outside the bounds, or its site repeats another.
  std::vector<Slice> cells;

  [[nodiscard]] std::span<const Rim> rims_of(Index cell) const { return cells[cell].of(std::span(rims)); }
  [[nodiscard]] std::vector<Point> outline_of(Index cell) const;
  [[nodiscard]] Point centre_of(Index cell) const;
  /// From its centre to the line of its nearest edge.
  [[nodiscard]] double inner_radius(Index cell) const;
};

/// The bounds run from (0, 0) to `size`.
Diagram make_diagram(std::span<const Point> sites, Point size);

/// Moves each site to the centre of its cell, which evens their sizes.
void relax(std::vector<Point>& sites, Point size);

/// Draws corners together until no edge is shorter than `least`, so that any two neighbours have a way between them.
void widen_doors(Diagram& diagram, double least);

}  // namespace liminal::generate
