#pragma once

#include <string>
#include <vector>

#include "liminal/level.hpp"
#include "liminal/story.hpp"

namespace liminal {

struct Report {
  std::size_t rooms = 0;
  std::size_t cells = 0;
  std::size_t portals = 0;  ///< a two-way portal counts twice
  double floor_area = 0;    ///< square metres
  std::size_t unreachable_rooms = 0;
  std::vector<std::string> problems;
  std::vector<std::string> warnings;

  Report& operator+=(const Report& other);
};

/// Measures a level and looks for what would spoil playing it.
Report check(const Level& level);

/// The further problems that a level has as part of a game.
std::vector<std::string> check_in_story(const Level& level, const Story& story);

}  // namespace liminal
