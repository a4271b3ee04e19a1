#include <algorithm>
#include <array>
#include <format>

#include "formats/toml/reader.hpp"

namespace liminal::toml_format {
namespace {

std::vector<Point> read_rectangle(const Value& value) {
  const std::vector<Value> numbers = value.list("two opposite corners, such as [0, 0, 8, 6]", 4, 4);
  const auto [west, east] = std::minmax({numbers[0].precise_number(), numbers[2].precise_number()});
  const auto [south, north] = std::minmax({numbers[1].precise_number(), numbers[3].precise_number()});
  return Plan::Room::rectangle({west, south}, {east, north});
}

std::vector<Point> read_polygon(const Value& value) {
  std::vector<Point> corners;
  for (const Value& corner : value.list("three or more points, such as [[0, 0], [4, 0], [0, 3]]", 3))
    corners.push_back(corner.point());
  return corners;
}

class RoomReader {
 public:
  RoomReader(const Table& table, Reading& reading)
      : table_(table), reading_(reading), room_(read_style({table}, reading)) {}

  void read() {
    room_.name = reading_.claim_name(table_);
    room_.where = table_.where();
    room_.zone = reading_.found_zone(table_);
    if (!room_.name.empty()) reading_.rooms[room_.name] = static_cast<Index>(reading_.plan.rooms.size());
    table_.read("wall_drop", room_.wall_drop, kHeightLimits);
    table_.read("scenery", room_.scenery);
    if (const auto layer = table_.find("layer")) room_.layer = layer->whole_number({-1e6, 1e6});
    read_shape();
    read_sides();
    bool is_locked = false;
    table_.read("locked", is_locked);
    const auto door = table_.find("door");
    const bool is_door = is_locked || (door && door->flag());
    if (std::ranges::count(std::array{is_door, table_.find("stairs").has_value(), table_.find("lift").has_value()},
                           true) > 1)
      table_.reject("a room can be only one of a door, stairs and a lift");
    if (const auto stairs = table_.find("stairs")) return add_steps(stairs->table({"towards", "steps", "rise"}));
    if (is_door) return reading_.plan.add_door(std::move(room_), is_locked);
    if (const auto lift = table_.find("lift")) return add_lift(*lift);
    reading_.plan.rooms.push_back(std::move(room_));
  }

 private:
  void read_shape() {
    const auto rect = table_.find("rect");
    if (rect.has_value() == table_.find("outline").has_value())
      table_.reject(R"(a room needs either "rect" or "outline")");
    if (!rect && table_.require("outline").list("a list of points").empty()) return;  // lines will name it
    room_.outline = rect ? read_rectangle(*rect) : read_polygon(table_.require("outline"));
    const auto holes = table_.find("holes");
    if (!holes) return;
    const std::string example = "a list of rectangles or outlines, such as [[2, 2, 3, 3]]";
    for (const Value& hole : holes->list(example)) {
      room_.holes.push_back(hole.list(example, 3)[0].is_number() ? read_rectangle(hole) : read_polygon(hole));
    }
  }

  void read_sides() {
    const auto offer = [&](const std::string& name, const std::string& where, Point from, Point to, Index room) {
      const std::string full_name = room_.name + "." + name;
      reading_.sides[full_name] = {full_name, where, room_.zone, from, to, room};
    };
    for (std::size_t i = 0; i < 4 && !room_.name.empty() && table_.find("rect"); ++i) {
      offer(compass()[i], room_.where, room_.outline[i], room_.outline[(i + 1) % 4], kNone);
    }
    const auto sides = table_.find("sides");
    if (!sides) return;
    if (room_.name.empty()) sides->reject("a room with sides needs a name, so that portals can refer to them");
    for (const auto& [name, value] : sides->named_entries()) {
      const std::vector<Value> ends = value.list("two points on the room's outline, such as [[2, 0], [3, 0]]", 2, 2);
      offer(name, value.where(), ends[0].point(), ends[1].point(), static_cast<Index>(reading_.plan.rooms.size()));
    }
  }

  void add_lift(const Value& lift) {
    const float rise = lift.number({-200, 200});
    if (room_.heights.floor + rise >= room_.heights.ceiling)
      lift.reject(R"(the lift would reach its ceiling; give the room the "height" of the whole shaft)");
    reading_.plan.add_lift(std::move(room_), rise);
  }

  void add_steps(const Table& stairs) {
    if (!table_.find("rect") || table_.find("holes") || table_.find("sides")) {
      stairs.reject(R"(stairs need a "rect", with no "holes" or "sides")");
    }
    const std::size_t towards = stairs.require("towards").choice(compass());
    const int steps = stairs.require("steps").whole_number({2, 1000});
    const float rise = stairs.require("rise").number(kHeightLimits);
    const auto along = [&](std::size_t side, int step) {
      const Point end = room_.outline[(towards + side) % 4];
      const Point start = room_.outline[(towards + 3 - side) % 4];
      const double share = static_cast<double>(step) / steps;
      return Point{std::lerp(start.x, end.x, share), std::lerp(start.y, end.y, share)};
    };
    for (int step = 0; step < steps; ++step) {
      Plan::Room& tread = reading_.plan.rooms.emplace_back(room_);
      tread.outline = {along(0, step), along(0, step + 1), along(1, step + 1), along(1, step)};
      const float lift = rise * static_cast<float>(step) / static_cast<float>(steps - 1);
      tread.heights = {room_.heights.floor + lift, room_.heights.ceiling + lift};
      if (!reading_.plan.materials[tread.walls].skirted) tread.wall_drop = lift;
      if (tread.riser == kNone) tread.riser = tread.floor.material;
    }
  }

  const Table& table_;
  Reading& reading_;
  Plan::Room room_;
};

}  // namespace

void read_rooms(const Table& root, Reading& reading) {
  std::vector<std::string> keys = style_keys();
  keys.insert(keys.begin(), {"name", "zone", "rect", "outline", "holes", "sides", "stairs", "door", "locked", "lift",
                             "scenery", "wall_drop", "layer"});
  for (const Table& table : root.tables("room", keys)) RoomReader(table, reading).read();
}

}  // namespace liminal::toml_format
