#include "cli/timings.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace liminal::cli {

std::vector<Figure> figures_of(std::vector<double> milliseconds) {
  std::ranges::sort(milliseconds);
  const auto quantile = [&](double share) {
    const double place = share * static_cast<double>(milliseconds.size() - 1);
    return std::lerp(milliseconds[static_cast<std::size_t>(place)],
                     milliseconds[static_cast<std::size_t>(std::ceil(place))], place - std::floor(place));
  };
  return {{"frames", milliseconds.size()},
          {"mean_ms", std::reduce(milliseconds.begin(), milliseconds.end()) / static_cast<double>(milliseconds.size())},
          {"median_ms", quantile(0.5)},
          {"p99_ms", quantile(0.99)}};
}

}  // namespace liminal::cli
