#include "formats/tiled/map.hpp"

#include <charconv>
#include <format>
#include <numbers>

#include "formats/io.hpp"
#include "formats/pictures.hpp"
#include "formats/text.hpp"
#include "formats/tiled/document.hpp"

namespace liminal::tiled {
namespace {

constexpr double kLargestNumber = 1e8;
constexpr std::int64_t kMostCells = 1 << 25;  // in all layers
// The numbers of tiles that only templates use start here.
constexpr Gid kFirstBorrowed = 0x08000000;
constexpr Gid kTilesPerBorrowed = 1 << 20;

const Json& list(const Json& owner, const char* key) {
  static const Json kEmpty = Json::array();
  return owner.contains(key) ? owner[key] : kEmpty;
}

std::string kind_of(const Json& owner) { return lower_case(trimmed(owner.value("class", owner.value("type", "")))); }

// XML has 0 and 1 where JSON has false and true.
bool flag(const Json& owner, const char* key, bool otherwise = false) {
  if (!owner.contains(key)) return otherwise;
  return owner[key].is_boolean() ? owner[key].get<bool>() : owner[key].get<double>() != 0;
}

// Old files and XML give every value as text.
void add_property(const std::string& name, const Json& value, const std::string& type, Properties& properties) {
  const std::string text = value.is_string() ? value.get<std::string>() : "";
  const std::optional<double> number = value.is_number() ? value.get<double>() : parse_number(text);
  const bool is_prose =
      type != "object" && std::ranges::contains(std::array{"text", "title", "zone", "name", "to"}, lower_case(name));
  if (is_prose && (value.is_number() || !text.empty())) {
    properties[lower_case(name)] = value.is_number() ? value.dump() : text;
  } else if (value.is_boolean() || lower_case(text) == "true" || lower_case(text) == "false") {
    properties[lower_case(name)] = value == true || lower_case(text) == "true";
  } else if (number && !(type == "object" && *number == 0)) {
    properties[lower_case(name)] = *number;
  } else if (!text.empty() && type != "object") {
    properties[lower_case(name)] =
        text.size() == 9 && text[0] == '#' && text.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string::npos
            ? '#' + text.substr(3)
            : text;
  } else {
    properties.erase(lower_case(name));
  }
}

Properties properties_of(const Json& owner, Properties inherited = {}) {
  const Json& given = list(owner, "properties");
  for (const auto& [key, entry] : given.items()) {
    if (given.is_object()) {
      add_property(key, entry, "", inherited);
    } else {
      add_property(entry.value("name", ""), entry.value("value", Json()), entry.value("type", ""), inherited);
    }
  }
  return inherited;
}

// How far across and down a tile object its position is.
Point anchor_of(const Tileset& tileset, bool is_isometric) {
  std::string name = tileset.alignment;
  if (name.empty() || name == "unspecified") name = is_isometric ? "bottom" : "bottomleft";
  const auto share = [&](const char* none, const char* all) {
    return name.contains(none) ? 0 : 0.5 * (name.contains(all) ? 2 : 1);
  };
  return {share("left", "right"), share("top", "bottom")};
}

class MapReader {
 public:
  explicit MapReader(const std::filesystem::path& file)
      : folder_(file.parent_path()), map_{.where = file.string()}, where_(map_.where) {}

  Map read(std::string_view text) && {
    try {
      read_document(parse_document(text, map_.where));
    } catch (const Json::exception& error) {
      const std::string_view message = error.what();
      throw InputError(where_, std::format("it is not as Tiled writes it: {}", message.substr(message.find("] ") + 2)));
    }
    return std::move(map_);
  }

 private:
  [[nodiscard]] double number(const Json& owner, const char* key, double least = -kLargestNumber,
                              double otherwise = 0) const {
    const auto value = owner.find(key);
    const bool is_given = value != owner.end();
    if (is_given && !value->is_number()) throw InputError(where_, std::format("\"{}\" should be a number", key));
    const double given = is_given ? value->get<double>() : otherwise;
    if (given >= least && given <= kLargestNumber) return given;
    throw InputError(where_, std::format("\"{}\" should be from {:g} to {:g}", key, least, kLargestNumber));
  }
  [[nodiscard]] int whole(const Json& owner, const char* key, double least = -kLargestNumber) const {
    return static_cast<int>(number(owner, key, least));
  }
  [[nodiscard]] Region region_of(const Json& owner) const {
    return {whole(owner, "x"), whole(owner, "y"), whole(owner, "width", 0), whole(owner, "height", 0)};
  }

  void read_document(const Json& document) {
    if (!document.contains("orientation") && !document.contains("layers")) {
      throw InputError(where_, document.contains("tilewidth") ? "this is a tileset; open a map that uses it"
                                                              : "it is not a map from Tiled: it has no layers");
    }
    const std::string orientation = lower_case(document.value("orientation", "orthogonal"));
    map_.is_isometric = orientation == "isometric";
    if (!map_.is_isometric && orientation != "orthogonal") {
      throw InputError(
          where_,
          std::format("its orientation is {}, and only orthogonal and isometric maps have square tiles", orientation));
    }
    map_.tile_pixels = {number(document, "tilewidth", 1), number(document, "tileheight", 1)};
    is_infinite_ = flag(document, "infinite");
    if (!is_infinite_) map_.bounds = {0, 0, whole(document, "width", 0), whole(document, "height", 0)};
    map_.properties = properties_of(document);
    for (const Json& tileset : list(document, "tilesets"))
      add_tileset(tileset, folder_, static_cast<Gid>(number(tileset, "firstgid", 1, 1)));
    add_layers(document, {});
    bound_painted_cells();
  }

  const Json& load(const std::filesystem::path& file) {
    const auto [entry, is_new] = documents_.try_emplace(file.lexically_normal());
    if (!is_new) return entry->second;
    map_.files.push_back(file.string());
    try {
      return entry->second = parse_document(read_file(file), file.string());
    } catch (const InputError& error) {
      throw InputError(where_, error.what());
    }
  }

  void add_tileset(const Json& reference, std::filesystem::path folder, Gid first) {
    const Json* given = &reference;
    if (reference.contains("source")) {
      const std::filesystem::path file = beside(folder, reference.value("source", ""));
      firsts_.try_emplace(file.lexically_normal(), first);
      given = &load(file);
      folder = file.parent_path();
    }
    const auto image_of = [&](const Json& owner) {
      return owner.contains("image") ? beside(folder, owner.value("image", "")) : "";
    };
    Tileset tileset{first,
                    given->value("name", ""),
                    image_of(*given),
                    given->value("transparentcolor", ""),
                    whole(*given, "tilewidth", 0),
                    whole(*given, "tileheight", 0),
                    whole(*given, "margin", 0),
                    whole(*given, "spacing", 0),
                    given->value("objectalignment", ""),
                    {number(list(*given, "tileoffset"), "x"), number(list(*given, "tileoffset"), "y")},
                    given->value("tilerendersize", "") == "grid"};
    // Before version 1.2, tiles and their properties were two tables keyed by number.
    const auto id_in = [](const std::string& key) {
      return static_cast<Gid>(std::clamp(parse_number(key).value_or(0), 0.0, kLargestNumber));
    };
    for (const auto& [key, tile] : list(*given, "tiles").items()) {
      tileset.tiles[tile.contains("id") ? static_cast<Gid>(whole(tile, "id", 0)) : id_in(key)] = {
          kind_of(tile), properties_of(tile), image_of(tile), region_of(tile),
          !list(list(tile, "objectgroup"), "objects").empty()};
    }
    for (const auto& [key, old] : list(*given, "tileproperties").items())
      tileset.tiles[id_in(key)].properties = properties_of({{"properties", old}});
    map_.tilesets.insert(std::ranges::upper_bound(map_.tilesets, first, {}, &Tileset::first), std::move(tileset));
  }

  // NOLINTNEXTLINE(misc-no-recursion): the document's depth is limited
  void add_layers(const Json& owner, const Layer& group) {
    for (const Json& given : list(owner, "layers")) {
      where_ = std::format("{}: layer \"{}\"", map_.where, given.value("name", ""));
      Layer layer = inside(group, given);
      const std::string type = given.value("type", "");
      if (type == "group") {
        layer.groups += ' ' + layer.name;
        add_layers(given, layer);
        continue;
      }
      if (type == "imagelayer" && layer.visible) ++map_.image_layers;
      if (given.contains("data") && !is_infinite_) add_chunk(given, given, layer);
      for (const Json& chunk : list(given, "chunks")) add_chunk(chunk, given, layer);
      for (const Json& object : list(given, "objects")) add_object(object, layer);
      map_.layers.push_back(std::move(layer));
    }
  }

  [[nodiscard]] Layer inside(const Layer& group, const Json& given) const {
    const std::string tint = given.value("tintcolor", "#ffffff");
    Pixel pixel = 0;
    std::from_chars(tint.data() + (tint.starts_with('#') ? 1 : 0), tint.data() + tint.size(), pixel, 16);
    return {.name = given.value("name", ""),
            .groups = group.groups,
            .kind = lower_case(given.value("class", group.kind)),
            .properties = properties_of(given, group.properties),
            .visible = group.visible && flag(given, "visible", true),
            .tint = group.tint * colour_of(pixel),
            .opacity = group.opacity * static_cast<float>(std::min(number(given, "opacity", 0, 1), 1.0)),
            .offset = group.offset + Point{number(given, "offsetx"), number(given, "offsety")}};
  }

  // An offset is in pixels of the screen, which on an isometric map do not run along the tiles.
  [[nodiscard]] Point offset_in_tiles(Point pixels) const {
    const Point offset{pixels.x / map_.tile_pixels.x, pixels.y / map_.tile_pixels.y};
    return map_.is_isometric ? Point{offset.y + offset.x, offset.y - offset.x} : offset;
  }

  void add_chunk(const Json& chunk, const Json& owner, Layer& layer) {
    Region region = region_of(chunk);
    const std::int64_t count = std::int64_t{region.width} * region.height;
    cells_ += count;
    if (cells_ > kMostCells)
      throw InputError(where_, std::format("the layers pass the limit of {} cells in all", kMostCells));
    const Point offset = offset_in_tiles(layer.offset);
    region.x += static_cast<int>(std::lround(std::clamp(offset.x, -kLargestNumber, kLargestNumber)));
    region.y += static_cast<int>(std::lround(std::clamp(offset.y, -kLargestNumber, kLargestNumber)));
    layer.chunks.push_back({region, decode_cells(chunk.at("data"), owner, static_cast<std::size_t>(count), where_)});
  }

  void bound_painted_cells() {
    // A finite map keeps its own, and grows where a layer is moved past them.
    std::optional<Region> bounds = is_infinite_ ? std::nullopt : std::optional(map_.bounds);
    for (const Layer& layer : map_.layers) {
      for (const auto& [region, cells] : layer.chunks) {
        for (int i = 0; const Gid gid : cells) {
          const Region cell{region.x + i % region.width, region.y + i / region.width, 1, 1};
          ++i;
          if (gid == 0) continue;
          const Region old = bounds.value_or(cell);
          const int x = std::min(old.x, cell.x);
          const int y = std::min(old.y, cell.y);
          bounds = {x, y, std::max(old.x + old.width, cell.x + 1) - x, std::max(old.y + old.height, cell.y + 1) - y};
        }
      }
    }
    map_.bounds = bounds.value_or(Region{});
  }

  [[nodiscard]] static Gid gid_of(const Json& object) {
    return static_cast<Gid>(std::clamp(object.value("gid", 0.0), 0.0, 1.0 * UINT32_MAX));
  }

  // A template numbers its tile by its own reference to a tileset.
  Json template_of(const std::string& source) {
    const std::filesystem::path file = beside(folder_, source);
    const Json& document = load(file);
    Json object = document.at("object");
    if (gid_of(object) == 0) return object;
    const Json& reference = document.at("tileset");
    const std::filesystem::path tileset = beside(file.parent_path(), reference.value("source", "")).lexically_normal();
    if (!firsts_.contains(tileset))
      add_tileset(reference, file.parent_path(),
                  kFirstBorrowed + static_cast<Gid>(firsts_.size() % 128) * kTilesPerBorrowed);
    object["gid"] = gid_of(object) - static_cast<Gid>(number(reference, "firstgid", 1, 1)) + firsts_[tileset];
    return object;
  }

  void add_object(const Json& instance, Layer& layer) {
    where_ = std::format("{}: object {}", map_.where, whole(instance, "id"));
    Json given = instance.contains("template") ? template_of(instance.value("template", "")) : Json::object();
    Object object{.id = whole(instance, "id"),
                  .kind = kind_of(instance),
                  .properties = properties_of(instance, properties_of(given)),
                  .where = where_};
    if (object.kind.empty()) object.kind = kind_of(given);
    if (instance.contains("polyline")) given.erase("polygon");
    given.update(instance);
    if (!flag(given, "visible", true)) return;
    object.name = lower_case(trimmed(given.value("name", "")));
    object.gid = gid_of(given);
    if (object.gid != 0) {
      const TileInfo& tile = map_.info_of(object.gid);
      object.properties.insert(tile.properties.begin(), tile.properties.end());
      if (object.kind.empty()) object.kind = tile.kind;
    }
    read_shape(given, object);
    place(given, layer, object);
    layer.objects.push_back(std::move(object));
  }

  // From pixels to tiles. Tiled turns an object, and lays out a tile's picture, on the screen and not along the tiles.
  void place(const Json& given, const Layer& layer, Object& object) const {
    const Point tile = map_.tile_pixels;
    const double angle = number(given, "rotation") * std::numbers::pi / 180;
    const auto turned = [&](Point point) {
      return offset_in_tiles(point * std::cos(angle) + Point{-point.y, point.x} * std::sin(angle));
    };
    if (map_.is_isometric && object.shape == Object::Shape::kTile) {
      const Point size = object.points[2] - object.points[0];
      const Point foot = turned(object.points[0] + Point{size.x / 2, size.y - std::min(size.y, tile.y) / 2});
      object.points = Plan::Room::rectangle(foot - size * (0.5 / tile.x), foot + size * (0.5 / tile.x));
    } else {
      for (Point& point : object.points)
        point =
            turned(map_.is_isometric ? Point{(point.x - point.y) * tile.x / tile.y, point.x + point.y} * 0.5 : point);
    }
    const Point at{number(given, "x") / (map_.is_isometric ? tile.y : tile.x), number(given, "y") / tile.y};
    for (Point& point : object.points) point = point + at + offset_in_tiles(layer.offset);
  }

  [[nodiscard]] std::vector<Point> points_in(const Json& given) const {
    std::vector<Point> points;
    for (const Json& point : given) {
      if (!point.is_object()) throw InputError(where_, "its points should be pairs of numbers");
      points.push_back({number(point, "x"), number(point, "y")});
    }
    if (points.empty()) throw InputError(where_, "it has no points");
    return points;
  }

  // In pixels from the object's position, before it is turned.
  void read_shape(const Json& given, Object& object) const {
    using enum Object::Shape;
    if (given.contains("polygon") || given.contains("polyline")) {
      object.shape = given.contains("polygon") ? kPolygon : kLine;
      object.points = points_in(given[object.shape == kPolygon ? "polygon" : "polyline"]);
      return;
    }
    Point size{number(given, "width", 0), number(given, "height", 0)};
    Point corner;
    if (object.gid != 0) {
      const Tileset& tileset = map_.tileset_of(object.gid);
      if (size == Point{}) size = {1.0 * tileset.tile_width, 1.0 * tileset.tile_height};
      const Point anchor = anchor_of(tileset, map_.is_isometric);
      corner = {size.x * (tileset.offset.x / std::max(tileset.tile_width, 1) - anchor.x),
                size.y * (tileset.offset.y / std::max(tileset.tile_height, 1) - anchor.y)};
      object.shape = kTile;
    } else if (flag(given, "point") || size == Point{}) {
      object.shape = kPoint;
    } else if (flag(given, "ellipse") || flag(given, "capsule")) {
      object.shape = kEllipse;
    } else if (given.contains("text")) {
      object.shape = kText;
      object.properties["text"] = given["text"].value("text", "");
    }
    object.points = object.shape == kPoint ? std::vector<Point>(1) : Plan::Room::rectangle(corner, corner + size);
  }

  std::filesystem::path folder_;
  Map map_;
  std::string where_;  // the part that is being read
  bool is_infinite_ = false;
  std::int64_t cells_ = 0;
  std::map<std::filesystem::path, Json> documents_;
  std::map<std::filesystem::path, Gid> firsts_;
};

}  // namespace

const Tileset& Map::tileset_of(Gid gid) const {
  const auto after = std::ranges::upper_bound(tilesets, gid & kNumberBits, {}, &Tileset::first);
  if (after == tilesets.begin())
    throw InputError(where, std::format("tile {} is in none of its tilesets", gid & kNumberBits));
  return after[-1];
}

const TileInfo& Map::info_of(Gid gid) const {
  static const TileInfo kPlain;
  if (tilesets.empty()) return kPlain;
  const Tileset& tileset = tileset_of(gid);
  const auto found = tileset.tiles.find((gid & kNumberBits) - tileset.first);
  return found != tileset.tiles.end() ? found->second : kPlain;
}

Map read_map(std::string_view text, const std::filesystem::path& file) { return MapReader(file).read(text); }

bool is_set(const Properties& properties, const std::string& name) {
  const auto found = properties.find(name);
  // A floor of 1 is a height.
  return found != properties.end() && (found->second == Properties::mapped_type(true) ||
                                       (name != "floor" && found->second == Properties::mapped_type(1.0)));
}

}  // namespace liminal::tiled
