// Levels from a seed. The same options give the same plan on every platform.
#pragma once

#include <string>
#include <vector>

#include "liminal/plan.hpp"

namespace liminal {

struct GenerateOptions {
  static constexpr int kFewestRooms = 2;
  static constexpr int kMostRooms = 20'000;

  std::uint32_t seed = 1;
  int rooms = 40;            ///< as a player would count them, apart from the impossible ones
  float strangeness = 0.5F;  ///< from 0, which has no portals, to 1
  float loops = 0.25F;       ///< from 0 to 1: the share of spare ways between neighbours that are opened
  std::string theme;         ///< by default, the seed mixes them
  bool hall = false;         ///< for caverns: keep every cell, as one great hall

  friend bool operator==(const GenerateOptions&, const GenerateOptions&) = default;
};

std::vector<std::string> voronoi_themes();
std::vector<std::string> backrooms_themes();

/// Both throw `InputError` for an option that is out of range.
Plan generate_voronoi(const GenerateOptions& options);
Plan generate_backrooms(const GenerateOptions& options);

/// Endless backrooms are square blocks, each made from the seed and its own place.
struct BlockIndex {
  static constexpr int kMetres = 32;

  int x = 0;
  int y = 0;

  friend bool operator==(BlockIndex, BlockIndex) = default;
};

/// A block and the eight round it, with fog to hide where they end. The option `rooms` is not used.
Plan generate_blocks_round(BlockIndex centre, const GenerateOptions& options);

}  // namespace liminal
