// A rectangle cut into rooms and corridors, in whole metres.
#pragma once

#include "generate/site.hpp"

namespace liminal::generate {

struct Plot {
  std::array<int, 2> low{};
  std::array<int, 2> high{};
  bool is_corridor = false;

  [[nodiscard]] int size(std::size_t axis) const { return high[axis] - low[axis]; }
  [[nodiscard]] int area() const { return size(0) * size(1); }
  [[nodiscard]] Point centre() const { return Point{1.0 * low[0] + high[0], 1.0 * low[1] + high[1]} * 0.5; }
};

/// Where two plots meet: on the line `axis` = `at`, from `start` to `end` along the other axis.
struct Party {
  Link plots;  ///< the lower first; `kNone` for what lies outside
  std::size_t axis = 0;
  int at = 0;
  int start = 0;
  int end = 0;

  [[nodiscard]] Point point(double across, double along) const {
    return rounded(axis == 0 ? Point{at + across, along} : Point{along, at + across});
  }
};

/// Gives `count` plots of very uneven size, or as many as fit.
std::vector<Plot> divide(const Plot& whole, std::size_t count, float corridors, Random& random);

std::vector<Party> find_parties(const Plot& whole, const std::vector<Plot>& plots);

}  // namespace liminal::generate
