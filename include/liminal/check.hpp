#pragma once

#include <string>
#include <vector>

#include "liminal/level.hpp"

namespace liminal {

struct Report {
  std::size_t rooms = 0;
  std::size_t cells = 0;
  std::size_t portals = 0;  ///< a two-way portal counts twice
  double floor_area = 0;    ///< square metres
  std::size_t unreachable_rooms = 0;
  std::vector<std::string> problems;
  std::vector<std::string> warnings;
};

/// Measures a level and looks for what would spoil playing it.
Report check(const Level& level);

}  // namespace liminal
