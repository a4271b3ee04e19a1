// Grids of tiles, and the legends that say what their symbols mean.
#include <format>

#include "formats/text.hpp"
#include "formats/toml/reader.hpp"
#include "level/tiles/tile_map.hpp"

namespace liminal::toml_format {
namespace {

std::vector<std::string> with_style(std::vector<std::string> keys) {
  std::ranges::copy(style_keys(), std::back_inserter(keys));
  return keys;
}

// Characters, of which each may take several bytes.
std::vector<std::string_view> symbols_in(std::string_view row) {
  std::vector<std::string_view> symbols;
  for (std::size_t start = 0, end = 1; start < row.size(); start = end++) {
    while (end < row.size() && (static_cast<unsigned char>(row[end]) & 0xC0U) == 0x80) ++end;
    symbols.push_back(row.substr(start, end - start));
  }
  return symbols;
}

// `key = true`, `key = "text"` and `key = { ... }` as a table, with the text under `text_key`.
std::optional<toml::table> spelt_out(const std::optional<Value>& value, std::string_view text_key) {
  if (!value) return std::nullopt;
  if (value->is_table()) return *value->node().as_table();
  if (value->is_text()) return toml::table{{text_key, value->text()}};
  return value->flag() ? std::optional(toml::table()) : std::nullopt;
}

// What the legends say of a symbol that marks sides. Portals join these across all of a level's grids.
struct Marker {
  std::string symbol;
  std::string where;
  std::string target;  // a marker's key, or the name of a side
  std::optional<toml::table> portal;
  bool is_mirror = false;
  std::vector<std::string> sides;
};

using Markers = std::map<std::string, Marker, std::less<>>;

struct Legend {
  /// A symbol that a grid defines for itself is another marker than the same symbol elsewhere.
  [[nodiscard]] std::string key_of(std::string_view symbol) const {
    const auto scope = scopes.find(symbol);
    return std::string(symbol) + (scope != scopes.end() ? scope->second : "");
  }

  std::map<std::string, Value, std::less<>> entries;
  std::map<std::string, std::string, std::less<>> scopes;
};

constexpr std::array kPortalKeys{"height", "sill", "one_way", "flip", "sight", "bodies", "light", "sound", "step"};

// Which keys a symbol may have depends on what it is.
Table entry_table(const Value& entry) {
  const auto entries = entry.named_entries();
  const auto has = [&](const char* key) {
    return std::ranges::contains(entries, key, [](const auto& pair) { return pair.first; });
  };
  if (has("wall")) return entry.table({"wall"});
  if (has("portal") || has("mirror") || has("facing")) {
    std::vector<std::string> keys{"portal", "mirror", "facing", "name"};
    keys.insert(keys.end(), kPortalKeys.begin(), kPortalKeys.end());
    return entry.table(keys);
  }
  return entry.table(with_style({"wall", "door", "locked", "light", "thing", "pillar", "start", "exit", "portal",
                                 "mirror", "facing", "name", "scenery"}));
}

void read_legend(const Table& owner, const std::string& scope, Legend& legend, Markers& markers) {
  const auto given = owner.find("legend");
  if (!given) return;
  for (const auto& [lower, entry] : given->named_entries()) legend.scopes[entry.key()] = scope;
  for (const auto& [lower, entry] : given->named_entries()) {
    if (symbols_in(entry.key()).size() != 1)
      entry.reject(std::format("a legend's key is one character, not \"{}\"", entry.key()));
    legend.entries.insert_or_assign(entry.key(), entry);
    if (entry.is_text()) continue;
    const Table table = entry_table(entry);
    const auto mirror = spelt_out(table.find("mirror"), "to");
    auto portal = mirror ? mirror : spelt_out(table.find("portal"), "to");
    for (const char* key : kPortalKeys) {
      if (const auto value = table.find(key); value && portal) portal->insert(key, value->node());
    }
    if (!portal && !table.find("facing")) continue;
    const std::string target = portal ? (*portal)["to"].value_or(entry.key()) : entry.key();
    markers[legend.key_of(entry.key())] = {entry.key(), entry.where(), legend.key_of(target), portal,
                                           mirror.has_value()};
    if (symbols_in(target).size() == 1) markers.try_emplace(legend.key_of(target), target, entry.where());
  }
}

class GridReader {
 public:
  GridReader(const Table& grid, const Legend& legend, Markers& markers, Reading& reading)
      : grid_(grid), legend_(legend), markers_(markers), reading_(reading), plain_(read_style({grid}, reading)) {}

  TileMap read(Index zone) {
    const Value tiles = grid_.require("tiles");
    const std::string text = tiles.text();
    read_rows(text, tiles);
    std::size_t width = 0;
    for (const Row& row : rows_) width = std::max(width, symbols_in(row.text).size());
    const auto size = grid_.find("tile");
    TileMap map(static_cast<std::int64_t>(width), std::ssize(rows_), tiles.where(),
                size ? size->precise_number({0.1, 100}) : TileMap::kUsualSize);
    map.zone = zone;
    grid_.read("at", map.origin);
    map.locator = [rows = rows_, indent = indent_, file = reading_.plan.where](int row, int column) {
      return std::format("{}:{}:{}", file, rows[static_cast<std::size_t>(row)].line,
                         static_cast<int>(indent) + column + 1);
    };
    std::map<std::string_view, Index> kinds;
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      for (std::size_t column = 0; const std::string_view symbol : symbols_in(rows_[row].text)) {
        const Square at = map.square_in(row, column++);
        const auto [entry, is_new] = kinds.try_emplace(symbol);
        if (is_new) entry->second = map.add(kind_of(symbol, map, at));
        map.set(at, entry->second);
      }
    }
    for (const auto& [symbol, kind] : kinds) {
      if (markers_.contains(legend_.key_of(symbol))) mark_sides(map, kind, std::string(symbol));
    }
    return map;
  }

 private:
  struct Row {
    std::string_view text;
    std::size_t line;
  };

  void read_rows(std::string_view text, const Value& source) {
    const std::vector<std::string_view> lines = lines_of(text);
    const toml::source_region& region = source.node().source();
    const std::size_t first_line =
        std::max<std::size_t>(region.end.line + 1, region.begin.line + lines.size()) - lines.size();
    for (std::size_t i = 0; i < lines.size(); ++i) {
      if (trimmed(lines[i]).empty() && rows_.empty()) continue;
      rows_.push_back({lines[i].substr(0, lines[i].find_last_not_of(" \t") + 1), first_line + i});
      indent_ = std::min(indent_, lines[i].find_first_not_of(" \t"));
    }
    while (!rows_.empty() && rows_.back().text.empty()) rows_.pop_back();
    if (rows_.empty()) source.reject(R"("tiles" should have rows of symbols, such as #..#)");
    for (Row& row : rows_) row.text.remove_prefix(std::min(indent_, row.text.size()));
  }

  TileKind kind_of(std::string_view symbol, const TileMap& map, Square at) {
    if (const auto entry = legend_.entries.find(symbol); entry != legend_.entries.end()) {
      if (entry->second.is_text()) return wall_of(entry->second);
      const Table table = entry_table(entry->second);
      if (const auto wall = table.find("wall")) return wall_of(*wall);
      if (!markers_.contains(legend_.key_of(symbol))) return floor_of(table);
    }
    if (markers_.contains(legend_.key_of(symbol))) return {};
    if (auto usual = symbol.size() == 1 ? usual_tile(symbol[0], plain_, reading_.plan) : std::nullopt) return *usual;
    for (const auto& [other, marker] : markers_) {
      if (lower_case(other) == lower_case(symbol))
        throw InputError(marker.where,
                         std::format(R"(this says "{}", but the grid has "{}"; letter case matters)", other, symbol));
    }
    throw InputError(
        map.where(at),
        symbol == "\t"
            ? "a tab cannot stand for tiles; use spaces"
            : std::format(R"("{0}" is not in the legend; add it under [legend], such as "{0}" = "brick")", symbol));
  }

  TileKind wall_of(const Value& material) {
    TileKind kind;
    const Index index = reading_.materials.find(material);
    if (reading_.plan.materials[index].is_see_through()) return {.floor = plain_, .blends_in = true, .pane = index};
    kind.faces.fill(reading_.plan.skin_of(index));
    return kind;
  }

  TileKind floor_of(const Table& table) {
    TileKind kind;
    Plan::Room& floor = kind.floor.emplace(read_style({table, grid_}, reading_));
    table.read("scenery", floor.scenery);
    if (const auto name = table.find("name")) floor.name = name->name();
    if (const auto door = table.find("door"); door && door->is_text()) {
      kind.door = reading_.materials.find(*door);
    } else if (door && door->flag()) {
      kind.door = reading_.materials.find_default("door");
    }
    table.read("locked", kind.is_locked);
    kind.blends_in =
        !floor.scenery && (floor.name.empty() || kind.door != kNone) &&
        std::ranges::none_of(style_keys(), [&](const std::string& key) { return table.find(key).has_value(); });
    const auto read_item = [&](auto& item, const char* key, const char* text_key, SectionReader reader, auto& items) {
      if (auto entry = spelt_out(table.find(key), text_key))
        item = read_unplaced(reader, key, *entry, {table.where()}, reading_, items);
    };
    read_item(kind.light, "light", "kind", read_lights, reading_.plan.lights);
    read_item(kind.thing, "thing", "material", read_things, reading_.plan.things);
    read_item(kind.pillar, "pillar", "material", read_pillars, reading_.plan.pillars);
    if (const auto start = table.find("start")) {
      kind.start = start->is_text() ? 90.0F * static_cast<float>((start->choice(compass()) + 3) % 4) : start->number();
    }
    table.read("exit", kind.is_exit);
    return kind;
  }

  void mark_sides(const TileMap& map, Index kind, const std::string& symbol) {
    const auto entry = legend_.entries.find(symbol);
    const auto table = entry != legend_.entries.end() && entry->second.is_table()
                           ? std::optional(entry_table(entry->second))
                           : std::nullopt;
    const auto facing = table ? table->find("facing") : std::nullopt;
    Marker& marker = markers_.at(legend_.key_of(symbol));
    std::vector<bool> is_marked(map.area());
    for (const Frontage& run : map.frontages([&](Index other) { return other == kind; })) {
      if (facing && facing->choice(compass()) != std::to_underlying(run.facing)) continue;
      for (int i = 0; i < run.tiles && !facing && !marker.is_mirror; ++i) {
        const Square at = run.first.towards(static_cast<Compass>((std::to_underlying(run.facing) + 3) % 4), i);
        if (is_marked[map.index_of(at)]) {
          throw InputError(
              map.where(at),
              std::format(
                  R"(this "{}" has floor on more than one side; wall the others off, or give it facing = "{}" in the legend)",
                  symbol, compass()[std::to_underlying(run.facing)]));
        }
        is_marked[map.index_of(at)] = true;
      }
      std::string name = table && marker.sides.empty() ? reading_.claim_name(*table) : "";
      if (name.empty()) name = lower_case(std::format("tile {} {}", symbol, reading_.sides.size() + 1));
      reading_.sides[name] = {name, map.where(run.first), map.zone, run.from, run.to};
      marker.sides.push_back(name);
    }
    if (marker.sides.empty())
      throw InputError(marker.where, std::format(R"(no "{}" has floor {})", symbol,
                                                 facing ? "to its " + facing->name() : "beside it"));
  }

  const Table& grid_;
  const Legend& legend_;
  Markers& markers_;
  Reading& reading_;
  Plan::Room plain_;
  std::vector<Row> rows_;
  std::size_t indent_ = std::string::npos;
};

// The side that a marker's portals lead to. A symbol that leads to itself joins its second stretch to its first.
std::string destination_of(const std::string& symbol, const std::string& target, const Markers& markers) {
  const auto far = markers.find(target);
  if (far == markers.end()) return target;
  const std::size_t wanted = target == symbol ? 2 : 1;
  if (far->second.sides.size() == wanted) return far->second.sides.back();
  throw InputError(
      markers.at(symbol).where,
      std::format(R"(the portal needs {} of "{}" beside floor, and the grids have {})",
                  wanted == 1 ? "one stretch" : "two stretches", far->second.symbol, far->second.sides.size()));
}

std::vector<std::pair<toml::table, Origin>> portals_of(const Markers& markers, const Reading& reading) {
  std::vector<std::pair<toml::table, Origin>> portals;
  for (const auto& [symbol, marker] : markers) {
    if (!marker.portal) continue;
    const std::string& target = marker.target;
    // A destination with a portal of its own keeps that one.
    const auto far = markers.find(target);
    const bool is_returned = target != symbol && far != markers.end() && far->second.portal.has_value();
    for (const std::string& side : marker.sides) {
      const std::string to = marker.is_mirror ? side : destination_of(symbol, target, markers);
      if (to == side && !marker.is_mirror) continue;
      toml::table portal = *marker.portal;
      portal.insert_or_assign("from", side);
      portal.insert_or_assign("to", to);
      if (is_returned) portal.insert_or_assign("one_way", true);
      portals.emplace_back(std::move(portal), Origin{reading.sides.at(side).where});
    }
  }
  return portals;
}

}  // namespace

std::vector<std::pair<toml::table, Origin>> read_grids(const Table& root, Reading& reading) {
  const std::vector<Table> grids = root.tables("grid", with_style({"tiles", "tile", "at", "zone", "legend"}));
  Markers markers;
  Legend shared;
  read_legend(root, "", shared, markers);
  std::vector<Legend> legends(grids.size(), shared);
  for (std::size_t i = 0; i < grids.size(); ++i)
    read_legend(grids[i], std::format(" of grid {}", i + 1), legends[i], markers);
  std::optional<Plan::Place> open_spot;
  for (std::size_t i = 0; i < grids.size(); ++i) {
    const bool stands_apart = i > 0 && !grids[i].find("zone") && !grids[i].find("at");
    const Index zone = stands_apart ? reading.found_zone(std::format("grid{}", i + 1)) : reading.found_zone(grids[i]);
    const TileMap map = GridReader(grids[i], legends[i], markers, reading).read(zone);
    add_tiles(map, reading.plan);
    if (i == 0) open_spot = map.open_spot();
  }
  if (!reading.plan.start) reading.plan.start = open_spot;
  for (Index room = 0; room < reading.plan.rooms.size(); ++room) {
    if (!reading.plan.rooms[room].name.empty()) reading.rooms.try_emplace(reading.plan.rooms[room].name, room);
  }
  return portals_of(markers, reading);
}

}  // namespace liminal::toml_format
