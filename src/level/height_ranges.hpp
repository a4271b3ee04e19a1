#pragma once

#include <algorithm>
#include <vector>

#include "liminal/world.hpp"

namespace liminal {

/// How far a room's floor and ceiling can travel.
struct HeightRange {
  float lowest_floor = 0;
  float highest_floor = 0;
  float highest_ceiling = 0;
  bool moves = false;
};

inline std::vector<HeightRange> height_ranges(const World& world) {
  std::vector<HeightRange> ranges;
  for (const Room& room : world.rooms) ranges.push_back({room.heights.floor, room.heights.floor, room.heights.ceiling});
  for (const Motion& motion : world.motions) {
    HeightRange& range = ranges[motion.room];
    float& highest = motion.moves_ceiling ? range.highest_ceiling : range.highest_floor;
    highest = std::max(highest, motion.target);
    if (!motion.moves_ceiling) range.lowest_floor = std::min(range.lowest_floor, motion.target);
    range.moves = true;
  }
  return ranges;
}

}  // namespace liminal
