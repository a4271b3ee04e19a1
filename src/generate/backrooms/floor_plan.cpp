#include "generate/backrooms/floor_plan.hpp"

#include <queue>

namespace liminal::generate {
namespace {

constexpr int kNarrowestRoom = 3;
constexpr int kCorridorWidth = 2;
constexpr int kLongestCorridor = 44;

}  // namespace

std::vector<Plot> divide(const Plot& whole, std::size_t count, float corridors, Random& random) {
  std::vector<Plot> plots{whole};
  // The largest is cut next, but each plot's size is misjudged, which leaves halls among the closets.
  std::priority_queue<std::pair<float, std::size_t>> open;
  const auto offer = [&](std::size_t index) {
    const Plot& plot = plots[index];
    const float misjudged = random.chance(0.12F) ? 0.3F : random.between(0.7F, 2.4F);
    const int longest = std::max(plot.size(0), plot.size(1));
    const int bulk = plot.area() + longest * longest / 6;
    if (longest >= 2 * kNarrowestRoom) open.emplace(static_cast<float>(bulk) * misjudged, index);
  };
  for (offer(0); plots.size() < count && !open.empty();) {
    const std::size_t index = open.top().second;
    open.pop();
    Plot rest = plots[index];
    const bool may_cut_either = std::min(rest.size(0), rest.size(1)) >= 2 * kNarrowestRoom;
    const std::size_t axis = static_cast<float>(rest.size(0)) * (may_cut_either ? random.between(0.7F, 1.4F) : 1) >
                                     static_cast<float>(rest.size(1))
                                 ? 0
                                 : 1;
    const int length = rest.size(1 - axis);
    const bool has_corridor = plots.size() + 1 < count && rest.size(axis) >= 10 && length >= 12 &&
                              length <= kLongestCorridor && random.chance(corridors);
    const int gap = has_corridor ? kCorridorWidth : 0;
    const int margin = std::max(kNarrowestRoom, (rest.size(axis) - gap) / 4);
    const int cut = rest.low[axis] + margin +
                    static_cast<int>(random.below(static_cast<Index>(rest.size(axis) - gap - 2 * margin + 1)));
    plots[index].high[axis] = rest.low[axis] = cut;
    if (has_corridor) {
      plots.push_back(rest);
      plots.back().is_corridor = true;
      plots.back().high[axis] = rest.low[axis] = cut + gap;
    }
    plots.push_back(rest);
    offer(index);
    offer(plots.size() - 1);
  }
  return plots;
}

std::vector<Party> find_parties(const Plot& whole, const std::vector<Plot>& plots) {
  std::vector<Index> owners(static_cast<std::size_t>(whole.area()));
  const auto slot = [&](int x, int y) {
    return static_cast<std::size_t>((y - whole.low[1]) * whole.size(0) + x - whole.low[0]);
  };
  for (Index i = 0; i < plots.size(); ++i) {
    for (int y = plots[i].low[1]; y < plots[i].high[1]; ++y)
      std::fill_n(&owners[slot(plots[i].low[0], y)], plots[i].size(0), i);
  }
  std::vector<Party> parties;
  for (Index i = 0; i < plots.size(); ++i) {
    for (std::size_t axis = 0; axis < 2; ++axis) {
      const Plot& plot = plots[i];
      const int at = plot.high[axis];
      if (plot.low[axis] == whole.low[axis])
        parties.push_back({{kNone, i}, axis, plot.low[axis], plot.low[1 - axis], plot.high[1 - axis]});
      for (int start = plot.low[1 - axis]; start < plot.high[1 - axis]; start = parties.back().end) {
        const Index other = at == whole.high[axis] ? kNone : owners[axis == 0 ? slot(at, start) : slot(start, at)];
        parties.push_back({{i, other},
                           axis,
                           at,
                           start,
                           std::min(plot.high[1 - axis], (other == kNone ? plot : plots[other]).high[1 - axis])});
      }
    }
  }
  return parties;
}

}  // namespace liminal::generate
