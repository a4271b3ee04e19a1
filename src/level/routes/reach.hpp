// Where a body can get to, going by heights and sizes alone. It takes time in proportion to the cells.
#pragma once

#include "level/routes/terrain.hpp"

namespace liminal::routes {

/// A step from a cell that leads back to the start or on to an exit, into one that leads to neither.
struct Trap {
  Index cell = 0;
  Index edge = 0;
  Index beyond = 0;
  Index portal = kNone;
  float scale = 1;
};

struct Reach {
  std::vector<float> smallest_scales;  ///< of a body in each cell; infinite where none can come
  std::vector<Pose> entrances;         ///< the start, and wherever a rule can send a body or open a way to
  std::vector<Trap> traps;
  bool may_be_narrow = false;  ///< widths might keep a body from some of these cells
};

Reach find_reach(const Terrain& terrain, const Pose& start, std::span<const Pose> exits);

}  // namespace liminal::routes
