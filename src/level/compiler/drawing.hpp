// Everything that one zone of a plan draws, triangulated.
#pragma once

#include <string>
#include <vector>

#include "level/compiler/mesh.hpp"
#include "liminal/level.hpp"

namespace liminal::compiler {

/// A straight stroke of the plan.
struct Stroke {
  enum class Kind : std::uint8_t { kOutline, kLine, kSide };

  Kind kind;
  Index index;  ///< of the room, line or side. A room is to the left of its outline
  Node from;
  Node to;
};

/// The indices of a zone's parts in the plan.
struct ZoneParts {
  std::vector<Index> rooms;
  std::vector<Index> lines;
  std::vector<Index> sides;
  std::vector<Index> marked_sides;  ///< that a portal leaves or a rule watches
};

struct Drawing {
  /// Throws `InputError` if the zone is too large or an outline crosses itself.
  Drawing(const Plan& plan, Index zone, const ZoneParts& parts);

  /// Calls `visit(stroke, runs_the_same_way)` for each stroke along a half-edge, in the plan's order.
  void for_each_stroke(Index half, auto visit) const {
    triangles.for_each_piece(half, [&](Index piece, bool forward) { visit(strokes[stroke_of_piece[piece]], forward); });
  }

  /// Such as "(3, 4.5)", in the plan's coordinates.
  [[nodiscard]] std::string describe(Node node) const;

  Point origin;
  std::vector<Stroke> strokes;
  std::vector<Index> stroke_of_piece;
  Triangulation triangles;
};

/// The room to the left of each half-edge, or `kNone`. Throws `InputError` if rooms overlap.
std::vector<Index> find_rooms(const Plan& plan, const ZoneParts& parts, const Drawing& drawing);

}  // namespace liminal::compiler
