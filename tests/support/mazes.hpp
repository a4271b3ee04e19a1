// Text grids for tests and benchmarks.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/random.hpp"

namespace liminal::test {

/// Rows of 0 and 1, an odd number each way, with long winding passages. `loops` is the share of walls knocked through.
inline std::string maze(int side, std::uint32_t seed, float loops = 0) {
  const int pitch = side + 1;
  std::string text;
  for (int row = 0; row < side; ++row) text += std::string(static_cast<std::size_t>(side), '1') + '\n';
  const auto tile = [&](int x, int y) -> char& { return text.data()[y * pitch + x]; };
  Random random(seed);
  tile(1, 1) = '0';
  for (std::vector<std::array<int, 2>> trail{{1, 1}}; !trail.empty();) {
    const auto [x, y] = trail.back();
    std::vector<std::array<int, 2>> ways;
    for (const auto [dx, dy] : {std::array{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
      if (std::min(x + dx, y + dy) < 1 || std::max(x + dx, y + dy) > side - 2) continue;
      if (tile(x + 2 * dx, y + 2 * dy) == '1') ways.push_back({dx, dy});
      if (tile(x + 2 * dx, y + 2 * dy) == '0' && random.chance(loops / 4)) tile(x + dx, y + dy) = '0';
    }
    if (ways.empty()) {
      trail.pop_back();
      continue;
    }
    const auto [dx, dy] = ways[random.below(static_cast<std::uint32_t>(ways.size()))];
    tile(x + dx, y + dy) = tile(x + 2 * dx, y + 2 * dy) = '0';
    trail.push_back({x + 2 * dx, y + 2 * dy});
  }
  return text;
}

}  // namespace liminal::test
