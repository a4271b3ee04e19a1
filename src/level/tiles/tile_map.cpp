#include "level/tiles/tile_map.hpp"

#include <format>
#include <utility>

#include "liminal/error.hpp"

namespace liminal {
namespace {

constexpr std::int64_t kMostTiles = 1 << 22;
constexpr std::array kWays{Compass::kSouth, Compass::kEast, Compass::kNorth, Compass::kWest};

// For each square, the steps to the nearest solid one, slanting steps included.
std::vector<int> distances_from_walls(const TileMap& map) {
  std::vector<int> distances(map.area());
  const auto at = [&](int x, int y) { return map.contains({x, y}) ? distances[map.index_of({x, y})] : 0; };
  const auto past = [&](int x, int y, int way) {
    return 1 + std::min({at(x - way, y), at(x - 1, y + way), at(x, y + way), at(x + 1, y + way)});
  };
  map.for_each_square([&](Square square) {
    if (map.is_floor(square)) distances[map.index_of(square)] = past(square.x, square.y, 1);
  });
  for (int y = 0; y < map.height(); ++y) {
    for (int x = map.width() - 1; x >= 0; --x) distances[map.index_of({x, y})] = std::min(at(x, y), past(x, y, -1));
  }
  return distances;
}

}  // namespace

Square Square::towards(Compass way, int steps) const {
  if (way == Compass::kEast || way == Compass::kWest) return {way == Compass::kEast ? x + steps : x - steps, y};
  return {x, way == Compass::kNorth ? y + steps : y - steps};
}

TileMap::TileMap(std::int64_t width, std::int64_t height, const std::string& where, double tile_size)
    : width_(static_cast<int>(width)), height_(static_cast<int>(height)), size_(tile_size), where_(where) {
  const auto longest = std::min(static_cast<std::int64_t>(Plan::kWidestZone / tile_size), kMostTiles);
  if (std::max(width, height) > longest || width * height > kMostTiles) {
    throw InputError(where, std::format("it is {}x{} tiles, and the limit is {} each way and {} in all", width, height,
                                        longest, kMostTiles));
  }
  tiles_.resize(static_cast<std::size_t>(width * height), kRock);
}

Plan::Place TileMap::centre_of(Square at, float angle) const {
  return {where(at), zone, point_at(at.x + 0.5, at.y + 0.5), angle};
}

Index TileMap::add(TileKind kind) {
  kinds.push_back(std::move(kind));
  return static_cast<Index>(kinds.size() - 1);
}

std::vector<Index> TileMap::patches(const std::function<Index(Square)>& key_of) const {
  std::vector<Index> keys(area());
  for_each_square([&](Square square) { keys[index_of(square)] = key_of(square); });
  std::vector<Index> labels(area(), kNone);
  std::vector<Square> open;
  Index count = 0;
  for_each_square([&](Square seed) {
    const Index key = keys[index_of(seed)];
    if (key == kNone || labels[index_of(seed)] != kNone) return;
    labels[index_of(seed)] = count;
    for (open.push_back(seed); !open.empty();) {
      const Square square = open.back();
      open.pop_back();
      for (const Compass way : kWays) {
        const Square next = square.towards(way);
        if (!contains(next) || keys[index_of(next)] != key || labels[index_of(next)] != kNone) continue;
        labels[index_of(next)] = count;
        open.push_back(next);
      }
    }
    ++count;
  });
  return labels;
}

std::vector<Frontage> TileMap::frontages(const std::function<bool(Index)>& is_wanted) const {
  std::vector<bool> wanted;
  for (Index kind = 0; kind < kinds.size(); ++kind) wanted.push_back(!kinds[kind].floor && is_wanted(kind));
  std::vector<Frontage> found;
  for_each_square([&](Square first) {
    const Index kind = kind_at(first);
    for (std::size_t way = 0; wanted[kind] && way < 4; ++way) {
      const auto fronts = [&](Square at) {
        return contains(at) && kind_at(at) == kind && is_floor(at.towards(kWays[way]));
      };
      const Compass along = kWays[(way + 3) % 4];
      if (!fronts(first) || fronts(first.towards(along, -1))) continue;
      int tiles = 1;
      while (fronts(first.towards(along, tiles))) ++tiles;
      const Square corner{first.x + (way < 2 ? 1 : 0), first.y + (way == 1 || way == 2 ? 1 : 0)};
      const Square end = corner.towards(along, tiles);
      found.push_back({kind, kWays[way], first, tiles, point_at(corner.x, corner.y), point_at(end.x, end.y)});
    }
  });
  return found;
}

Plan::Place TileMap::open_spot() const {
  const std::vector<Index> labels = patches([&](Square square) { return is_floor(square) ? 0 : kNone; });
  std::vector<int> sizes;
  std::vector<Point> sums;
  for_each_square([&](Square square) {
    const Index label = labels[index_of(square)];
    if (label == kNone) return;
    sizes.resize(std::max<std::size_t>(sizes.size(), label + 1));
    sums.resize(sizes.size());
    ++sizes[label];
    sums[label] = sums[label] + point_at(square.x, square.y);
  });
  if (sizes.empty()) throw InputError(where_, "every tile is a wall, so there is nowhere to stand");

  const std::vector<int> distances = distances_from_walls(*this);
  Square best;
  std::tuple best_merit{0, false, 0, 0.0};
  for_each_square([&](Square square) {
    const TileKind& kind = kinds[kind_at(square)];
    if (!kind.floor) return;
    const Index label = labels[index_of(square)];
    const std::tuple merit{sizes[label], kind.door == kNone && !kind.pillar && !kind.thing, distances[index_of(square)],
                           -distance(point_at(square.x, square.y), sums[label] * (1.0 / sizes[label]))};
    if (merit > best_merit) std::tie(best, best_merit) = std::pair(square, merit);
  });
  return centre_of(best, longest_view(best));
}

float TileMap::longest_view(Square from) const {
  const Compass way = std::ranges::max(kWays, {}, [&](Compass tried) {
    int steps = 0;
    while (is_floor(from.towards(tried, steps))) ++steps;
    return steps;
  });
  return 90.0F * static_cast<float>((std::to_underlying(way) + 3) % 4);
}

}  // namespace liminal
