// Each cell wishes for a height, and is then lowered until every way can be walked. So no pit is a trap.
#include <queue>

#include "generate/caverns/cave.hpp"

namespace liminal::generate {
namespace {

constexpr float kStep = 0.28F;
constexpr float kHalfFlight = 0.6F;
constexpr float kRiser = 0.2F;
constexpr float kHeadroom = 2.4F;

std::size_t rim_towards(const Cave& cave, Index cell, Index next) {
  const auto rims = cave.diagram.rims_of(cell);
  return static_cast<std::size_t>(std::ranges::find(rims, next, &Diagram::Rim::beyond) - rims.begin());
}

// Stairs run between two edges that do not touch, and never lead straight into other stairs.
bool suits_stairs(const Cave& cave, Index cell) {
  const std::vector<Index>& ways = cave.cells[cell].ways;
  if (ways.size() != 2 || cave.cells[ways[0]].is_stairs || cave.cells[ways[1]].is_stairs) return false;
  const std::size_t count = cave.diagram.cells[cell].count;
  const std::size_t apart = (rim_towards(cave, cell, ways[0]) + count - rim_towards(cave, cell, ways[1])) % count;
  return apart > 1 && apart + 1 < count;
}

class Shaper {
 public:
  Shaper(Cave& cave, bool is_hall, Random& random)
      : cave_(cave), is_hall_(is_hall), random_(random), seed_(random.next()), relief_(random.between(4, 12)) {}

  void shape() {
    for (Index cell = 0; cell < cave_.cells.size(); ++cell) {
      Cave::Cell& own = cave_.cells[cell];
      if (!own.is_dug || !own.is_pathway) continue;
      own.heights.floor = ground_at(cell) + random_.between(-0.3F, 0.3F);
      own.is_stairs = !is_hall_ && suits_stairs(cave_, cell);
    }
    for (Chamber& chamber : cave_.chambers) wish(chamber);
    make_walkable();
    for (Index cell = 0; cell < cave_.cells.size(); ++cell) {
      if (cave_.cells[cell].is_dug) raise_ceiling(cell);
    }
  }

 private:
  [[nodiscard]] float ground_at(Index cell) const {
    return relief_ * (is_hall_ ? 0.3F : 1) * drift(seed_, cave_.diagram.centre_of(cell) * (1.0 / 35));
  }

  void wish(Chamber& chamber) {
    using enum Landform;
    constexpr std::array kLarge{kTerraces, kTerraces, kPit, kPit, kMound, kLake, kColumns, kSinkhole};
    constexpr std::array kSmall{kGrotto, kGrotto, kGrotto, kGrotto, kLake, kCrystals, kCrystals, kColumns};
    chamber.landform = (chamber.cells.size() >= 14 ? kLarge : kSmall)[random_.below(8)];
    const Index heart = chamber.cells.front();
    const float base = ground_at(heart) + random_.between(-1, 1) * (is_hall_ ? 0.3F : 1);
    const Vec2 uphill = direction(random_.between(0, 360));
    const double radius = 1.7 * std::sqrt(static_cast<double>(chamber.cells.size()));
    for (const Index cell : chamber.cells) {
      const Point off = (cave_.diagram.centre_of(cell) - cave_.diagram.centre_of(heart)) * (1 / radius);
      const auto inwards = static_cast<float>(std::max(1 - distance(off, {}), 0.0));
      float height = random_.between(-0.12F, 0.12F);
      if (chamber.landform == kTerraces)
        height = 1.1F * std::floor(2.2F * static_cast<float>(off.x * uphill.x + off.y * uphill.y));
      if (chamber.landform == kPit) height -= 5 * inwards;
      if (chamber.landform == kMound) height += 4 * inwards;
      if (chamber.landform == kLake) height = inwards > 0.3F ? -0.5F : 0;
      cave_.cells[cell].heights.floor = base + height;
      const bool is_steep = chamber.landform == kTerraces || chamber.landform == kPit || chamber.landform == kMound;
      cave_.cells[cell].is_stairs = is_steep && cell != heart && suits_stairs(cave_, cell);
    }
  }

  void make_walkable() {
    std::priority_queue<std::pair<float, Index>, std::vector<std::pair<float, Index>>, std::greater<>> open;
    for (Index cell = 0; cell < cave_.cells.size(); ++cell) {
      float& floor = cave_.cells[cell].heights.floor;
      if (cave_.cells[cell].is_dug) open.emplace(floor = rounded(floor), cell);
    }
    while (!open.empty()) {
      const auto [floor, cell] = open.top();
      open.pop();
      for (const Index next : cave_.cells[cell].ways) {
        const float highest =
            rounded(floor + (cave_.cells[cell].is_stairs || cave_.cells[next].is_stairs ? kHalfFlight : kStep));
        if (cave_.cells[next].heights.floor > highest) open.emplace(cave_.cells[next].heights.floor = highest, next);
      }
    }
  }

  // High enough over every floor beside it that each opening is a way or a view, never a slit.
  void raise_ceiling(Index cell) {
    Cave::Cell& own = cave_.cells[cell];
    float highest = own.heights.floor;
    bool is_inner = !own.is_pathway || is_hall_;
    for (const Diagram::Rim& rim : cave_.diagram.rims_of(cell)) {
      const Cave::Cell& next = cave_.cells[rim.beyond];
      is_inner &= next.is_dug;
      if (next.is_dug) highest = std::max(highest, next.heights.floor + (next.is_stairs ? kHalfFlight : 0));
    }
    const auto size = static_cast<float>(cave_.chambers[own.chamber].cells.size());
    float vault = own.is_pathway ? 0 : std::min(size / 12, 2.5F);
    if (is_hall_) vault = 3;
    own.heights.ceiling =
        rounded(highest + kHeadroom + vault * (is_inner ? 2.0F : 1) + random_.between(0, 0.5F + vault / 2));
  }

  Cave& cave_;
  bool is_hall_;
  Random& random_;
  std::uint32_t seed_;
  float relief_;
};

// The corners of one side of a flight, with the share of its length at which each comes.
struct Banister {
  Banister(const std::vector<Point>& outline, std::size_t first, std::size_t last, std::size_t step) {
    for (std::size_t i = first; points.empty() || points.back() != outline[last]; i = (i + step) % outline.size()) {
      shares.push_back(points.empty() ? 0 : shares.back() + distance(points.back(), outline[i]));
      points.push_back(outline[i]);
    }
    const double whole = shares.back();
    for (double& share : shares) share /= whole;
  }

  // It takes a corner that is near, so that no sliver is left.
  [[nodiscard]] std::pair<double, Point> near(double share) const {
    std::size_t i = 1;
    while (i + 1 < shares.size() && shares[i] < share) ++i;
    const Point point =
        points[i - 1] + (points[i] - points[i - 1]) * ((share - shares[i - 1]) / (shares[i] - shares[i - 1]));
    for (const std::size_t corner : {i - 1, i}) {
      if (distance(points[corner], point) < 0.04) return {shares[corner], points[corner]};
    }
    return {share, rounded(point)};
  }

  [[nodiscard]] std::vector<Point> between(double from, double to) const {
    const auto [start, first] = near(from);
    const auto [end, last] = near(to);
    std::vector<Point> part{first};
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (shares[i] > start && shares[i] < end) part.push_back(points[i]);
    }
    part.push_back(last);
    return part;
  }

  std::vector<Point> points;
  std::vector<double> shares;
};

}  // namespace

void shape_cave(Cave& cave, bool is_hall, Random& random) { Shaper(cave, is_hall, random).shape(); }

std::vector<std::pair<std::vector<Point>, float>> treads_of(const Cave& cave, Index cell) {
  const std::vector<Point> outline = cave.diagram.outline_of(cell);
  const std::vector<Index>& ways = cave.cells[cell].ways;
  const std::size_t in = rim_towards(cave, cell, ways[0]);
  const std::size_t out = rim_towards(cave, cell, ways[1]);
  const Banister right(outline, (in + 1) % outline.size(), out, 1);
  const Banister left(outline, in, (out + 1) % outline.size(), outline.size() - 1);
  const float first = cave.cells[ways[0]].heights.floor;
  const float rise = cave.cells[ways[1]].heights.floor - first;
  const int count = std::max(static_cast<int>(std::abs(rise) / kRiser), 1);
  std::vector<std::pair<std::vector<Point>, float>> treads;
  for (int i = 0; i < count; ++i) {
    std::vector<Point> tread = right.between(1.0 * i / count, (i + 1.0) / count);
    std::ranges::reverse_copy(left.between(1.0 * i / count, (i + 1.0) / count), std::back_inserter(tread));
    treads.emplace_back(std::move(tread),
                        rounded(first + rise * static_cast<float>(i + 1) / static_cast<float>(count + 1)));
  }
  return treads;
}

}  // namespace liminal::generate
