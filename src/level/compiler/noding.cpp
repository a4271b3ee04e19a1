#include "level/compiler/noding.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <span>
#include <utility>

namespace liminal::compiler {
namespace {

constexpr int kMostRounds = 48;
constexpr int kWeldingRounds = 8;  // after these, only what is on the lattice's own scale is joined
constexpr std::size_t kMostSplits = std::size_t{1} << 22U;

struct Box {
  Node low;
  Node high;

  static Box around(const Segment& segment, int margin) {
    const auto [left, right] = std::minmax(segment.from.x, segment.to.x);
    const auto [bottom, top] = std::minmax(segment.from.y, segment.to.y);
    return {{left - margin, bottom - margin}, {right + margin, top + margin}};
  }

  [[nodiscard]] bool meets(const Box& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y;
  }

  [[nodiscard]] bool is_near(const Segment& segment) const {
    if (!meets(around(segment, kWeldDistance))) return false;
    if (segment.from.x == segment.to.x || segment.from.y == segment.to.y) return true;
    int left = 0;
    for (const int x : {low.x - kWeldDistance, high.x + kWeldDistance}) {
      for (const int y : {low.y - kWeldDistance, high.y + kWeldDistance}) {
        left += static_cast<int>(orientation(segment.from, segment.to, {x, y}) > 0);
      }
    }
    return left % 4 != 0;
  }
};

// Calls `visit(a, b)` at least once for each pair of segments that come near each other, by quartering space for as
// long as that makes fewer pairs. `visit` returns whether to go on.
template <class Visit>
void for_each_near_pair(std::span<const Segment> segments, Visit visit) {
  struct Quarter {
    Box box;
    std::vector<Index> members;
  };
  std::vector<Quarter> open(1);
  open[0].box = {{-kLatticeLimit, -kLatticeLimit}, {kLatticeLimit, kLatticeLimit}};
  open[0].members.resize(segments.size());
  std::iota(open[0].members.begin(), open[0].members.end(), 0);
  while (!open.empty()) {
    const auto [box, members] = std::move(open.back());
    open.pop_back();
    if (members.size() > 24 && box.high.x - box.low.x > 8 * kWeldDistance) {
      const Node mid{(box.low.x + box.high.x) / 2, (box.low.y + box.high.y) / 2};
      std::array<Quarter, 4> parts{{{{box.low, mid}, {}},
                                    {{mid, box.high}, {}},
                                    {{{box.low.x, mid.y}, {mid.x, box.high.y}}, {}},
                                    {{{mid.x, box.low.y}, {box.high.x, mid.y}}, {}}}};
      std::size_t pairs = 0;
      for (Quarter& part : parts) {
        std::ranges::copy_if(members, std::back_inserter(part.members),
                             [&](Index i) { return part.box.is_near(segments[i]); });
        pairs += part.members.size() * part.members.size();
      }
      if (2 * pairs < 3 * members.size() * members.size()) {
        std::ranges::move(parts, std::back_inserter(open));
        continue;
      }
    }
    for (std::size_t i = 0; i < members.size(); ++i) {
      const Box reach = Box::around(segments[members[i]], kWeldDistance);
      for (std::size_t j = 0; j < i; ++j) {
        if (reach.meets(Box::around(segments[members[j]], 0)) && !visit(members[j], members[i])) return;
      }
    }
  }
}

// One pass over all near pairs, noting where each segment must be split.
class Round {
 public:
  Round(std::vector<Segment>& segments, int weld_distance) : segments_(segments), weld_distance_(weld_distance) {
    for_each_near_pair(segments, [&](Index a, Index b) {
      compare(a, b);
      return !overflowed();
    });
  }

  [[nodiscard]] bool overflowed() const { return crossings.size() > kMostSplits; }

  /// Moves ends that nearly coincide onto each other. Returns whether there were any.
  bool weld() {
    for (Segment& segment : segments_) {
      for (Node* end : {&segment.from, &segment.to}) {
        for (auto found = welds_.find(*end); found != welds_.end(); found = welds_.find(*end)) *end = found->second;
      }
    }
    std::erase_if(segments_, [](const Segment& segment) { return segment.from == segment.to; });
    return !welds_.empty();
  }

  /// Returns whether any segment was bent, which may have made it meet another.
  bool split() {
    std::ranges::sort(splits_, {}, [&](const Split& split) {
      const Segment& segment = segments_[split.segment];
      return std::tuple(split.segment, dot_from(segment.from, segment.to, split.at), split.at);
    });
    bool bent = false;
    std::vector<Segment> pieces;
    pieces.reserve(segments_.size() + splits_.size());
    auto next = splits_.begin();
    for (Index i = 0; i < segments_.size(); ++i) {
      Segment rest = segments_[i];
      for (; next != splits_.end() && next->segment == i; ++next) {
        if (next->at == rest.from || next->at == rest.to) continue;
        bent |= orientation(rest.from, rest.to, next->at) != 0;
        pieces.push_back({std::exchange(rest.from, next->at), next->at, rest.source});
      }
      pieces.push_back(rest);
    }
    segments_ = std::move(pieces);
    return bent;
  }

  std::vector<Crossing> crossings;

 private:
  struct Split {
    Index segment;
    Node at;
  };

  // Both pieces must come out shorter than the segment, or splitting might never end.
  bool split_if_on(Index index, Node point) {
    const auto& [from, to, source] = segments_[index];
    const std::int64_t size = distance_squared(from, to);
    if (distance_squared(from, point) >= size || distance_squared(to, point) >= size) return false;
    const auto area = static_cast<double>(orientation(from, to, point));
    if (area * area > static_cast<double>(size) * weld_distance_ * weld_distance_) return false;
    splits_.push_back({index, point});
    return true;
  }

  void compare(Index first, Index second) {
    const Segment& a = segments_[first];
    const Segment& b = segments_[second];
    for (const Node p : {a.from, a.to}) {
      for (const Node q : {b.from, b.to}) {
        if (p != q && distance_squared(p, q) <= std::int64_t{weld_distance_} * weld_distance_) {
          welds_.emplace(std::max(p, q), std::min(p, q));
        }
      }
    }
    const std::array touches{split_if_on(first, b.from), split_if_on(first, b.to), split_if_on(second, a.from),
                             split_if_on(second, a.to)};
    if (std::ranges::contains(touches, true) || !properly_cross(a.from, a.to, b.from, b.to)) return;
    const auto before = static_cast<double>(orientation(b.from, b.to, a.from));
    const double share = before / (before - static_cast<double>(orientation(b.from, b.to, a.to)));
    const Node at{a.from.x + static_cast<std::int32_t>(std::lround(share * (a.to.x - a.from.x))),
                  a.from.y + static_cast<std::int32_t>(std::lround(share * (a.to.y - a.from.y)))};
    splits_.insert(splits_.end(), {{first, at}, {second, at}});
    crossings.push_back({at, a.source, b.source});
  }

  std::vector<Segment>& segments_;
  int weld_distance_;
  std::vector<Split> splits_;
  std::map<Node, Node> welds_;  // each to a lesser one, so chains end
};

}  // namespace

std::optional<Noded> node_segments(std::vector<Segment> segments) {
  std::erase_if(segments, [](const Segment& segment) { return segment.from == segment.to; });
  std::vector<Crossing> crossings;
  for (int number = 0; number < kMostRounds; ++number) {
    Round round(segments, number < kWeldingRounds ? kWeldDistance : 2);
    if (round.overflowed()) break;
    if (number == 0) crossings = std::move(round.crossings);
    if (!round.weld() && !round.split()) return Noded{std::move(segments), std::move(crossings)};
  }
  return std::nullopt;
}

}  // namespace liminal::compiler
