// Objects become entries of our own format: their shapes give the geometry and their properties the rest.
#include <format>
#include <ranges>

#include "formats/pictures.hpp"
#include "formats/text.hpp"
#include "formats/tiled/floor_index.hpp"
#include "formats/tiled/importing.hpp"

namespace liminal::tiled {
namespace {

using namespace toml_format;
using enum Object::Shape;

constexpr auto kClasses = std::to_array<std::string_view>(
    {"room", "door", "wall", "picture", "portal", "mirror", "pillar", "light", "thing", "start", "exit"});

toml::array array_of(Point point) { return toml::array{point.x, point.y}; }

Point middle_of(const std::vector<Point>& points) {
  return std::ranges::fold_left(points, Point{}, std::plus()) * (1.0 / static_cast<double>(points.size()));
}

double area_of(const std::vector<Point>& loop) { return std::abs(signed_area(loop)); }

constexpr std::array kStartWords{"start", "player", "spawn"};

// The lower, the likelier that an object with no class of ours is the start.
std::size_t start_rank(const Object& object) {
  const auto is_named = [&](const char* word) { return (object.kind + object.name).contains(word); };
  return static_cast<std::size_t>(std::ranges::find_if(kStartWords, is_named) - kStartWords.begin());
}

struct Item {
  const Object* object;
  std::string kind;
  bool is_guessed;  // it had no class, so it is dropped where it cannot stand
  std::string zone;
  std::vector<Point> points;
};

class ObjectImporter {
 public:
  explicit ObjectImporter(Importing& importing) : importing_(importing), reading_(importing.reading) {}

  void import() {
    for (const Layer& layer : importing_.map.layers) {
      if (!layer.visible && !holds_walls(layer)) continue;
      for (const Object& object : layer.objects) classify(object, layer);
    }
    // Smaller rooms cover larger ones, so any overlap has a meaning.
    std::ranges::stable_sort(rooms_, std::greater(), [](const Item& room) { return area_of(room.points); });
    for (int layer = 0; const Item& room : rooms_) {
      add_room(room, layer++);
      floors_[room.zone].add(room.points);
    }
    if (reading_.plan.rooms.empty()) return;
    std::ranges::stable_sort(others_, {}, [](const Item& item) {
      return item.kind == "start" && item.is_guessed ? 1 + start_rank(*item.object) : 0;
    });
    for (const Item& item : others_) {
      add(item);
      if (item.kind != "portal") continue;
      portals_.try_emplace(item.object->name, &item);
      portals_.try_emplace(1.0 * item.object->id, &item);
    }
    for (const Item& item : others_) {
      if (item.kind == "portal" || item.kind == "mirror") add_portal(item);
    }
  }

 private:
  [[nodiscard]] std::string guess_kind(const Object& object, const Layer& layer, const std::string& zone) const {
    if (start_rank(object) < kStartWords.size()) return "start";
    if (object.shape == kTile) return "thing";
    if (!object.kind.empty() || object.shape == kPoint || object.shape == kText) return "";
    if (object.shape == kEllipse) return "pillar";
    if (object.shape == kLine || holds_walls(layer)) return "wall";
    return importing_.grids.contains(zone) || area_of(object.points) < 0.01 ? "" : "room";
  }

  void classify(const Object& object, const Layer& layer) {
    Item item{&object, object.kind.empty() ? layer.kind : object.kind, false,
              zone_of(object.properties.contains("zone") ? object.properties : layer.properties)};
    for (const Point point : object.points) item.points.push_back(importing_.on_plan(point));
    if (!std::ranges::contains(kClasses, item.kind)) {
      item.kind = guess_kind(object, layer, item.zone);
      item.is_guessed = true;
    }
    if (item.kind.empty()) return skip(item);
    (item.kind == "room" || item.kind == "door" ? rooms_ : others_).push_back(std::move(item));
  }

  void skip(const Item& item) {
    constexpr std::array kShapes{"rectangle", "polygon", "line", "ellipse", "point", "tile", "text"};
    importing_.skipped.insert(item.object->kind.empty() ? kShapes[std::to_underlying(item.object->shape)]
                                                        : item.object->kind);
    ++importing_.skipped_count;
  }

  [[nodiscard]] bool is_on_floor(const std::string& zone, Point point) const {
    const auto grid = importing_.grids.find(zone);
    const auto tile = [&](double metres) {
      return static_cast<int>(std::clamp(std::floor(metres / importing_.tile_size), -1.0, 1e8));
    };
    if (grid != importing_.grids.end() && grid->second.is_floor({tile(point.x), tile(point.y)})) return true;
    return floors_.contains(zone) && floors_.at(zone).holds(point);
  }

  [[nodiscard]] bool has_floor_to_left(const Item& item, Point from, Point to) const {
    const Point along = (to - from) * (0.05 / std::max(distance(from, to), 1e-9));
    return is_on_floor(item.zone, (from + to) * 0.5 + Point{-along.y, along.x});
  }

  [[nodiscard]] static toml::table entry_of(const Item& item) {
    toml::table entry = table_of(item.is_guessed && item.kind != "room" ? Properties() : item.object->properties);
    entry.insert_or_assign("zone", item.zone);
    return entry;
  }

  void read(SectionReader reader, const std::string& section, toml::table entry, const Item& item) {
    read_made(reader, section, std::move(entry), {item.object->where, &importing_.unknown_properties}, reading_);
  }

  void add_room(const Item& item, int layer) {
    if (item.points.size() < 3)
      throw InputError(item.object->where, "a room should be a rectangle, a polygon or an ellipse");
    toml::array outline;
    if (item.object->shape == kEllipse) {
      const Point across = (item.points[1] - item.points[0]) * 0.5;
      const Point down = (item.points[3] - item.points[0]) * 0.5;
      for (int step = 0; step < 32; ++step) {
        const Vec2 way = direction(11.25F * static_cast<float>(step));
        outline.push_back(array_of(middle_of(item.points) + across * way.x + down * way.y));
      }
    } else {
      for (const Point point : item.points) outline.push_back(array_of(point));
    }
    toml::table entry = entry_of(item);
    entry.insert_or_assign("outline", std::move(outline));
    entry.insert("layer", layer);
    if (!item.object->name.empty() && !reading_.owners.contains(item.object->name))
      entry.insert("name", item.object->name);
    if (item.kind == "door") {
      entry.insert("door", true);
      entry.insert("wall_material", "door");
    }
    read(read_rooms, "room", std::move(entry), item);
  }

  void add_walls(const Item& item) {
    const std::size_t count = item.points.size();
    for (std::size_t i = item.object->shape == kLine ? 1 : 0; i < count; ++i) {
      const Point from = item.points[(i + count - 1) % count];
      const Point to = item.points[i];
      const bool stands = has_floor_to_left(item, from, to) || has_floor_to_left(item, to, from);
      if (distance(from, to) < kSizeLimits.least || (!stands && (item.is_guessed || count > 2))) continue;
      read(read_walls, "wall", with_ends(entry_of(item), from, to), item);
    }
  }

  static toml::table with_ends(toml::table entry, Point from, Point to) {
    entry.insert_or_assign("from", array_of(from));
    entry.insert_or_assign("to", array_of(to));
    return entry;
  }

  // A line that was drawn freehand along a wall of tiles is put right onto it.
  [[nodiscard]] std::array<Point, 2> ends_of(const Item& item) const {
    if (item.object->shape != kLine || item.points.size() != 2)
      throw InputError(item.object->where, std::format("a {} should be a line with two points", item.kind));
    std::array ends{item.points[0], item.points[1]};
    for (Point& end : ends) {
      for (double* metres : {&end.x, &end.y}) {
        const double snapped = std::round(*metres / importing_.tile_size) * importing_.tile_size;
        if (importing_.grids.contains(item.zone) && std::abs(snapped - *metres) < importing_.tile_size / 10)
          *metres = snapped;
      }
    }
    if (!has_floor_to_left(item, ends[0], ends[1])) std::swap(ends[0], ends[1]);
    return ends;
  }

  // Old maps give their objects no numbers.
  [[nodiscard]] std::string side_name(const Item& item) const {
    return item.object->id != 0 ? std::format("object {}", item.object->id)
                                : std::format("line {}", &item - others_.data());
  }

  void add_thing(const Item& item, toml::table entry) {
    if (item.object->shape != kTile || entry.contains("material"))
      return read(read_things, "thing", std::move(entry), item);
    const Vec2 size{static_cast<float>(distance(item.points[0], item.points[1])),
                    static_cast<float>(distance(item.points[0], item.points[3]))};
    const std::string name = std::format("tile_{}_{:.3f}x{:.3f}", item.object->gid, size.x, size.y);
    if (!reading_.materials.has(name)) {
      Material material = material_of(name, importing_.art.picture(item.object->gid));
      material.size = {std::clamp(size.x, 0.01F, 200.0F), std::clamp(size.y, 0.01F, 200.0F)};
      reading_.materials.add_named(std::move(material), item.object->where);
    }
    entry.insert("material", name);
    read(read_things, "thing", std::move(entry), item);
  }

  void add(const Item& item) {
    if (item.kind == "wall") return add_walls(item);
    toml::table entry = entry_of(item);
    if (item.kind == "portal" || item.kind == "mirror" || item.kind == "picture") {
      const auto [from, to] = ends_of(item);
      if (item.kind == "picture") return read(read_pictures, "picture", with_ends(entry, from, to), item);
      return read(read_sides, "side", with_ends(toml::table{{"zone", item.zone}, {"name", side_name(item)}}, from, to),
                  item);
    }
    const Point at = middle_of(item.points);
    if (item.is_guessed && (!is_on_floor(item.zone, at) || (item.kind == "start" && reading_.plan.start)))
      return skip(item);
    entry.insert_or_assign("at", array_of(at));
    if (item.kind == "thing") return add_thing(item, std::move(entry));
    if (item.kind == "light") return read(read_lights, "light", std::move(entry), item);
    if (item.kind != "pillar") return read(read_settings, item.kind, std::move(entry), item);
    if (item.points.size() == 4) {
      entry.insert(
          "radius",
          std::clamp(std::min(distance(item.points[0], item.points[1]), distance(item.points[0], item.points[3])) / 2,
                     0.005, 100.0));
    }
    read(read_pillars, "pillar", std::move(entry), item);
  }

  [[nodiscard]] const Item& target_of(const Item& item, const Properties::mapped_type& reference) const {
    const auto* name = std::get_if<std::string>(&reference);
    const auto target = portals_.find(name != nullptr ? lower_case(*name) : reference);
    if (target == portals_.end())
      throw InputError(item.object->where, R"("to" should be another visible line of class portal)");
    return *target->second;
  }

  void add_portal(const Item& item) {
    const auto to = item.object->properties.find("to");
    if (item.kind == "portal" && to == item.object->properties.end()) return;
    const Item& target = item.kind == "mirror" ? item : target_of(item, to->second);
    toml::table entry = table_of(item.object->properties);
    entry.erase("zone");
    entry.insert_or_assign("from", side_name(item));
    entry.insert_or_assign("to", side_name(target));
    // A destination with a portal of its own keeps that one.
    if (target.object->properties.contains("to")) entry.insert_or_assign("one_way", true);
    read(read_portals, "portal", std::move(entry), item);
  }

  Importing& importing_;
  Reading& reading_;
  std::vector<Item> rooms_;
  std::vector<Item> others_;
  std::map<std::string, FloorIndex> floors_;                // for each zone
  std::map<Properties::mapped_type, const Item*> portals_;  // by name and by number
};

}  // namespace

void import_objects(Importing& importing) { ObjectImporter(importing).import(); }

}  // namespace liminal::tiled
