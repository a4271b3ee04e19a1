// The tile layers of each zone become one grid. Squares with the same pile of tiles are of one kind.
#include <format>
#include <unordered_map>

#include "formats/pictures.hpp"
#include "formats/tiled/importing.hpp"

namespace liminal::tiled {
namespace {

using namespace toml_format;

constexpr std::size_t kMostPiles = 200'000;

class GridImporter {
 public:
  GridImporter(Importing& importing, TileMap& grid)
      : importing_(importing), map_(importing.map), reading_(importing.reading), grid_(grid), pile_at_(grid.area()) {}

  void lay(const Layer& layer) {
    const Region& bounds = map_.bounds;
    std::unordered_map<std::uint64_t, Index> known;
    for (const auto& [region, cells] : layer.chunks) {
      for (int i = 0; const Gid gid : cells) {
        const Square at{region.x + i % region.width - bounds.x,
                        bounds.y + bounds.height - 1 - region.y - i / region.width};
        ++i;
        if ((gid & kNumberBits) == 0 || !grid_.contains(at)) continue;
        Index& pile = pile_at_[grid_.index_of(at)];
        const auto [entry, is_new] =
            known.try_emplace(std::uint64_t{pile} << 32U | gid, static_cast<Index>(piles_.size()));
        if (is_new) piles_.push_back({pile, {gid, &layer}, is_wall({gid, &layer}).value_or(piles_[pile].is_wall)});
        if (piles_.size() > kMostPiles)
          throw InputError(map_.where, std::format("it passes the limit of {} different piles of tiles", kMostPiles));
        pile = entry->second;
      }
    }
  }

  /// Returns whether there is any floor.
  bool finish() {
    if (std::ranges::none_of(piles_, &Pile::is_wall)) guess_walls();
    has_walls_ = std::ranges::any_of(piles_, &Pile::is_wall);
    const bool has_floors = std::any_of(piles_.begin() + 1, piles_.end(),
                                        [&](const Pile& pile) { return !pile.is_wall && !is_marker(pile.top); });
    const std::vector<bool> is_enclosed = has_floors ? std::vector<bool>(grid_.area()) : enclosed_gaps();
    const bool fills_all = !has_floors && !std::ranges::contains(is_enclosed, true);
    std::vector<Index> kinds(piles_.size(), kNone);
    bool has_any = false;
    grid_.for_each_square([&](Square at) {
      const Index pile = pile_at_[grid_.index_of(at)];
      if (pile == 0 && !fills_all && !is_enclosed[grid_.index_of(at)]) return;
      if (kinds[pile] == kNone) kinds[pile] = grid_.add(kind_of(pile, at));
      grid_.set(at, kinds[pile]);
      has_any |= grid_.is_floor(at);
    });
    return has_any;
  }

 private:
  struct Pile {
    Index under = 0;
    Coat top;
    bool is_wall = false;
  };

  [[nodiscard]] bool has_class(const Coat& coat, const std::string& name) const {
    const TileInfo& tile = map_.info_of(coat.gid);
    return tile.kind == name || is_set(tile.properties, name);
  }

  // Its picture is only a sign for the editor.
  [[nodiscard]] bool is_marker(const Coat& coat) const {
    return std::ranges::any_of(std::array{"start", "exit", "light", "pillar", "thing", "door"},
                               [&](const char* name) { return has_class(coat, name); });
  }

  [[nodiscard]] std::optional<bool> is_wall(const Coat& coat) const {
    if (has_class(coat, "floor") || has_class(coat, "door")) return false;
    if (is_marker(coat)) return std::nullopt;
    const auto says = [&](const char* name) { return has_class(coat, name); };
    if (std::ranges::any_of(std::array{"wall", "solid", "collides", "collision", "blocked"}, says)) return true;
    if (holds_walls(*coat.layer) || (map_.info_of(coat.gid).has_shapes && coat.layer->kind != "floor")) return true;
    return std::nullopt;
  }

  // The empty squares that tiles cut off from the border. With few of them, the walls have an entrance: none counts.
  [[nodiscard]] std::vector<bool> enclosed_gaps() const {
    const std::vector<Index> gaps =
        grid_.patches([&](Square at) { return pile_at_[grid_.index_of(at)] == 0 ? 0 : kNone; });
    std::set<Index> outside{kNone};
    grid_.for_each_square([&](Square at) {
      if (is_on_border(at)) outside.insert(gaps[grid_.index_of(at)]);
    });
    std::vector<bool> enclosed;
    for (const Index gap : gaps) enclosed.push_back(!outside.contains(gap));
    const auto painted = std::ssize(gaps) - std::ranges::count(pile_at_, 0U);
    if (3 * std::ranges::count(enclosed, true) < painted) enclosed.assign(gaps.size(), false);
    return enclosed;
  }

  [[nodiscard]] bool is_on_border(Square at) const {
    return at.x == 0 || at.y == 0 || at.x == grid_.width() - 1 || at.y == grid_.height() - 1;
  }

  // Tiles that go round empty space are walls, and so is a tile that makes up the whole border of something else.
  void guess_walls() {
    const auto is_declared = [&](const Pile& pile) {
      return pile.top.layer->kind == "floor" || has_class(pile.top, "floor");
    };
    if (std::any_of(piles_.begin() + 1, piles_.end(), is_declared)) return;
    if (std::ranges::contains(enclosed_gaps(), true)) {
      for (Pile& pile : std::span(piles_).subspan(1)) pile.is_wall = !is_marker(pile.top);
      return;
    }
    const Index corner = pile_at_.front();
    bool is_even = corner != 0;
    grid_.for_each_square([&](Square at) { is_even &= !is_on_border(at) || pile_at_[grid_.index_of(at)] == corner; });
    const int inside = (grid_.width() - 2) * (grid_.height() - 2);
    const auto others = std::ssize(pile_at_) - std::ranges::count(pile_at_, corner);
    if (is_even && others > 0 && 3 * others >= inside) piles_[corner].is_wall = true;
  }

  Index add_material(Gid gid, Image image, Vec2 size) {
    Material material = material_of(std::format("tile_{}", gid & kNumberBits), std::move(image));
    material.size = size;
    return reading_.materials.add(std::move(material), map_.where);
  }

  Plan::Thing standing(Gid gid) {
    const Image& image = importing_.art.picture(gid);
    const auto scale = static_cast<float>(importing_.tile_size / map_.tile_pixels.x);
    return {.material = add_material(
                gid, image, Vec2{static_cast<float>(image.width()), static_cast<float>(image.height())} * scale)};
  }

  void read_marker(const Coat& coat, const Table& table, const Origin& origin, TileKind& kind) {
    Plan& plan = reading_.plan;
    const Properties& own = map_.info_of(coat.gid).properties;
    if (has_class(coat, "light"))
      kind.light = read_unplaced(read_lights, "light", table_of(own), origin, reading_, plan.lights);
    if (has_class(coat, "pillar"))
      kind.pillar = read_unplaced(read_pillars, "pillar", table_of(own), origin, reading_, plan.pillars);
    if (has_class(coat, "thing")) kind.thing = standing(coat.gid);
    if (has_class(coat, "start")) table.read("angle", kind.start.emplace());
    kind.is_exit |= has_class(coat, "exit");
    if (has_class(coat, "door"))
      kind.door = add_material(coat.gid, importing_.art.square({&coat, 1}, true),
                               {static_cast<float>(importing_.tile_size), 2.2F});
  }

  // Higher tiles win over lower ones, and a tile over its layer.
  [[nodiscard]] Properties properties_of(const std::vector<Coat>& coats) const {
    Properties properties;
    for (const auto& [gid, layer] : coats) {
      for (const Properties* given : {&layer->properties, &map_.info_of(gid).properties}) {
        for (const auto& [name, value] : *given) {
          if (!std::holds_alternative<bool>(value)) properties[name] = value;
        }
      }
    }
    return properties;
  }

  // A wall shows its own tiles, or under a hidden collision layer whatever is there.
  TileKind wall_of(std::vector<Coat> coats, const Table& style, const Plan::Room& room) {
    const auto first = std::ranges::find_if(coats, [&](const Coat& coat) { return is_wall(coat).value_or(false); });
    if (first != coats.end()) coats.erase(coats.begin(), first);
    const bool has_picture = !coats.empty() && !style.find("material") && !style.find("wall_material");
    const Vec2 size{static_cast<float>(importing_.tile_size),
                    std::max(room.heights.ceiling - room.heights.floor, 0.1F)};
    TileKind kind;
    kind.faces.fill(reading_.plan.skin_of(
        has_picture ? add_material(coats.back().gid, importing_.art.square(coats, true), size) : room.walls));
    return kind;
  }

  TileKind kind_of(Index pile, Square at) {
    std::vector<Coat> coats;
    for (Index part = pile; part != 0; part = piles_[part].under) coats.insert(coats.begin(), piles_[part].top);
    std::vector<std::string> foreign;
    const Origin origin{grid_.where(at), &foreign};
    const toml::table entries = table_of(properties_of(coats));
    const Value whole(entries, "the tile", &origin);
    const Table style = whole.table(style_keys());
    Plan::Room room = read_style({style}, reading_);

    TileKind kind;
    const Gid lowest = coats.empty() ? 0 : coats.front().gid;
    std::erase_if(coats, [&](const Coat& coat) {
      if (is_marker(coat) && !piles_[pile].is_wall) read_marker(coat, whole.table({"angle"}), origin, kind);
      const bool stands_up = !piles_[pile].is_wall && !is_marker(coat) && coat.gid != lowest &&
                             importing_.art.picture(coat.gid).height() > 1.5 * map_.tile_pixels.x &&
                             (map_.tilesets.empty() || !map_.tileset_of(coat.gid).fits_grid);
      if (stands_up) kind.thing = standing(coat.gid);
      return stands_up || is_marker(coat) || !coat.layer->visible;
    });
    if (piles_[pile].is_wall) return wall_of(coats, style, room);
    const auto size = static_cast<float>(importing_.tile_size);
    if (!coats.empty() && !style.find("material") && !style.find("floor_material")) {
      room.floor = {add_material(coats.back().gid, importing_.art.square(coats, false), {size, size})};
      if (room.riser == kNone) room.riser = room.floor.material;
    }
    if (!has_walls_ && !names_ceiling(style) && !names_ceiling(reading_.defaults.front())) open_to_sky(room, style);
    kind.blends_in = pile != 0 && coats.empty();
    kind.floor = std::move(room);
    return kind;
  }

  static bool names_ceiling(const Table& style) { return style.find("ceiling_material") || style.find("material"); }

  // A map with no walls is taken for a landscape, in a walled garden.
  void open_to_sky(Plan::Room& room, const Table& style) {
    room.ceiling.material = kNone;
    if (!style.find("wall_material") && !reading_.defaults.front().find("wall_material"))
      room.walls = reading_.materials.find_default("brick");
  }

  Importing& importing_;
  const Map& map_;
  Reading& reading_;
  TileMap& grid_;
  std::vector<Pile> piles_{1};  // the first is the empty one
  std::vector<Index> pile_at_;
  bool has_walls_ = false;
};

}  // namespace

void import_tile_layers(Importing& importing) {
  const Map& map = importing.map;
  std::vector<std::pair<std::string, std::vector<const Layer*>>> zones;
  for (const Layer& layer : map.layers) {
    const auto is_painted = [](const Chunk& chunk) { return std::ranges::any_of(chunk.cells, std::identity()); };
    if (!std::ranges::any_of(layer.chunks, is_painted) || !(layer.visible || holds_walls(layer))) continue;
    const std::string name = zone_of(layer.properties);
    const auto known = std::ranges::find(zones, name, [](const auto& zone) { return zone.first; });
    (known != zones.end() ? *known : zones.emplace_back(name, 0)).second.push_back(&layer);
  }
  std::size_t squares = 0;
  for (const auto& [name, layers] : zones) {
    TileMap grid(map.bounds.width, map.bounds.height, map.where, importing.tile_size);
    squares += grid.area();
    if (squares > 1U << 24U) throw InputError(map.where, "its zones pass the limit of 16 million tiles in all");
    if (grid.area() == 0) continue;
    grid.locator = [&map](int row, int column) {
      return std::format("{}: tile {}, {}", map.where, map.bounds.x + column, map.bounds.y + row);
    };
    GridImporter importer(importing, grid);
    for (const Layer* layer : layers) importer.lay(*layer);
    if (!importer.finish()) continue;
    grid.zone = importing.reading.found_zone(name);
    add_tiles(grid, importing.reading.plan);
    importing.grids.emplace(name, std::move(grid));
  }
}

}  // namespace liminal::tiled
