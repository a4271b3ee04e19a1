#pragma once

#include "level/routes/terrain.hpp"

namespace liminal::routes {

/// The branches of a level that hold neither end of a route and lead nowhere else. In a maze that is nearly all of it.
class DeadEnds {
 public:
  DeadEnds(const Terrain& terrain, Index from_cell, Index to_cell);

  /// How far a point of a cell is from where its branch begins. Zero if the cell is in no dead end.
  [[nodiscard]] float depth_of(Index cell, Vec2 point) const;

 private:
  struct Mouth {
    Index cell = kNone;
    Index towards = kNone;
  };

  const World& world_;
  std::vector<Mouth> mouths_;
};

}  // namespace liminal::routes
