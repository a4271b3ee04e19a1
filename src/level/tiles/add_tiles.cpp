// From tiles to rooms, walls and what stands in them.
#include <utility>

#include "level/tiles/tile_map.hpp"
#include "liminal/error.hpp"

namespace liminal {
namespace {

constexpr double kLeafThickness = 0.08;

constexpr Compass turned(Compass way, int quarters) {
  return static_cast<Compass>((std::to_underlying(way) + quarters) % 4);
}

class TileAdder {
 public:
  TileAdder(const TileMap& map, Plan& plan) : map_(map), plan_(plan), traced_(map.area()) {}

  void add() {
    // A door has a room to itself, for the lintel.
    labels_ = map_.patches([&](Square at) { return kind_at(at).door != kNone ? kNone : floor_at(at); });
    const std::size_t first_room = plan_.rooms.size();
    map_.for_each_square([&](Square at) {
      const Index label = label_at(at);
      if (label == kNone) return;
      if (first_room + label == plan_.rooms.size()) plan_.rooms.push_back(room_at(at));
      Plan::Room& room = plan_.rooms[first_room + label];
      for (const Compass side : {Compass::kNorth, Compass::kSouth}) {
        if (label_at(at.towards(side)) == label || is_traced(at, side)) continue;
        (room.outline.empty() ? room.outline : room.holes.emplace_back()) = trace(at, side);
      }
    });
    add_walls();
    map_.for_each_square([&](Square at) { furnish(at); });
  }

 private:
  [[nodiscard]] const TileKind& kind_at(Square at) const { return map_.kinds[map_.kind_at(at)]; }
  [[nodiscard]] Index label_at(Square at) const { return map_.contains(at) ? labels_[map_.index_of(at)] : kNone; }
  [[nodiscard]] bool is_traced(Square at, Compass side) const {
    return (traced_[map_.index_of(at)] >> std::to_underlying(side) & 1) != 0;
  }

  // The kind whose floor a square has.
  [[nodiscard]] Index floor_at(Square at) const {
    if (!kind_at(at).floor) return kNone;
    if (!kind_at(at).blends_in) return map_.kind_at(at);
    std::vector<Index> near;
    for (int way = 0; way < 4; ++way) {
      const Square next = at.towards(static_cast<Compass>(way));
      if (kind_at(next).floor && !kind_at(next).blends_in) near.push_back(map_.kind_at(next));
    }
    if (near.empty()) return map_.kind_at(at);
    return std::ranges::max(near, {}, [&](Index kind) { return std::ranges::count(near, kind); });
  }

  [[nodiscard]] Plan::Room room_at(Square at) const {
    Plan::Room room = map_.kinds[floor_at(at)].floor.value_or(Plan::Room{});
    room.where = map_.where(at);
    room.zone = map_.zone;
    room.layer = -1;
    return room;
  }

  // Follows a boundary with the patch on the left. Squares that meet only at a corner are kept apart.
  std::vector<Point> trace(Square at, Compass side) {
    const Index label = label_at(at);
    std::vector<Point> corners;
    while (!is_traced(at, side)) {
      traced_[map_.index_of(at)] |= static_cast<std::uint8_t>(1U << std::to_underlying(side));
      const Square ahead = at.towards(turned(side, 1));
      const bool goes_on = label_at(ahead) == label;
      if (goes_on && label_at(ahead.towards(side)) != label) {
        at = ahead;
        continue;
      }
      const bool east = side == Compass::kSouth || side == Compass::kEast;
      const bool north = side == Compass::kEast || side == Compass::kNorth;
      corners.push_back(map_.point_at(at.x + (east ? 1 : 0), at.y + (north ? 1 : 0)));
      if (goes_on) at = ahead.towards(side);
      side = turned(side, goes_on ? 3 : 1);
    }
    return corners;
  }

  void add_walls() {
    const auto has_own_faces = [&](Index kind) { return map_.kinds[kind].faces != std::array<Skin, 4>{}; };
    const std::vector<Frontage> frontages = map_.frontages(has_own_faces);
    plan_.lines.reserve(plan_.lines.size() + frontages.size());
    for (const Frontage& wall : frontages) {
      const Plan::Aspect aspect{
          {.wall = map_.kinds[wall.kind].faces[std::to_underlying(wall.facing)], .blocks_bodies = true}};
      plan_.lines.push_back({.zone = map_.zone, .from = wall.from, .to = wall.to, .left = aspect, .right = aspect});
    }
  }

  // Whether a way through the square runs east and west.
  [[nodiscard]] bool leads_east(Square at) const {
    const auto is_open = [&](Compass side) {
      const TileKind& next = kind_at(at.towards(side));
      return next.floor && next.door == kNone && next.pane == kNone ? 1 : 0;
    };
    return is_open(Compass::kEast) + is_open(Compass::kWest) > is_open(Compass::kNorth) + is_open(Compass::kSouth);
  }

  void add_pane(Square at, Index material) {
    const Point half = leads_east(at) ? Point{0, map_.tile_size() / 2} : Point{map_.tile_size() / 2, 0};
    const Point centre = map_.centre_of(at).at;
    const Plan::Aspect aspect{{.sheet = plan_.skin_of(material), .blocks_bodies = true}};
    plan_.lines.push_back({map_.where(at), map_.zone, centre - half, centre + half, aspect, aspect, false});
  }

  void add_door(Square at, Index leaf) {
    Plan::Room room = room_at(at);
    room.outline = Plan::Room::rectangle(map_.point_at(at.x, at.y), map_.point_at(at.x + 1, at.y + 1));
    room.heights.ceiling = std::min(room.heights.ceiling, room.heights.floor + plan_.materials[leaf].size.y);
    if (room.ceiling.material == kNone) room.ceiling.material = room.walls;
    plan_.rooms.push_back(room);

    const double long_half = map_.tile_size() / 2;
    const double short_half = std::min(kLeafThickness, long_half) / 2;
    const Point half = leads_east(at) ? Point{short_half, long_half} : Point{long_half, short_half};
    const Point centre = map_.point_at(at.x + 0.5, at.y + 0.5);
    room.outline = Plan::Room::rectangle(centre - half, centre + half);
    room.walls = leaf;
    room.name = kind_at(at).floor.value_or(room).name;
    plan_.add_door(std::move(room), kind_at(at).is_locked);
  }

  void furnish(Square at) {
    const TileKind& kind = kind_at(at);
    const auto place = [&](const auto& item, auto& items) {
      if (item) items.emplace_back(*item).place = map_.centre_of(at, item->place.angle);
    };
    if (kind.door != kNone) add_door(at, kind.door);
    if (kind.pane != kNone) add_pane(at, kind.pane);
    place(kind.light, plan_.lights);
    place(kind.thing, plan_.things);
    place(kind.pillar, plan_.pillars);
    if (kind.is_exit) plan_.exits.push_back(map_.centre_of(at));
    if (!kind.start) return;
    if (plan_.start) throw InputError(map_.where(at), "there is a start already, at " + plan_.start->where);
    plan_.start = map_.centre_of(at, *kind.start == TileKind::kLongestView ? map_.longest_view(at) : *kind.start);
  }

  const TileMap& map_;
  Plan& plan_;
  std::vector<Index> labels_;
  std::vector<std::uint8_t> traced_;  // a bit for each side of each square
};

}  // namespace

void add_tiles(const TileMap& map, Plan& plan) { TileAdder(map, plan).add(); }

std::optional<TileKind> usual_tile(char symbol, const Plan::Room& floor, Plan& plan) {
  constexpr std::array kWalls{"brick",       "concrete", "pool_tiles", "plaster",
                              "floorboards", "lino",     "whitewash",  "carpet"};
  if (symbol == '#' || symbol == '1' || symbol == ' ') return TileKind{};
  if (symbol == '.' || symbol == '0') return TileKind{.floor = floor};
  TileKind kind;
  if (symbol >= '2' && symbol <= '9') {
    kind.faces.fill(plan.skin_of(plan.built_in(kWalls[static_cast<std::size_t>(symbol - '2')])));
    return kind;
  }
  kind = {.floor = floor, .blends_in = true};
  if (const std::size_t quarters = std::string_view(">^<v@").find(symbol); quarters != std::string_view::npos) {
    kind.start = symbol == '@' ? TileKind::kLongestView : 90.0F * static_cast<float>(quarters);
  } else if (symbol == '*') {
    kind.light = {
        .kind = Light::Kind::kPanel, .colour = {1, 0.98F, 0.9F}, .brightness = 6, .reach = 11, .bounce = 1.5F};
  } else if (symbol == '+') {
    kind.door = plan.built_in("door");
  } else if (symbol == 'o') {
    kind.pillar = {.radius = 0.4F};
  } else {
    return std::nullopt;
  }
  return kind;
}

}  // namespace liminal
