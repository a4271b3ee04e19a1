// What the steps of importing a Tiled map share. Properties are handed to the reader of our own format, so they have
// the same names, limits and messages as its keys.
#pragma once

#include "formats/tiled/art.hpp"
#include "formats/toml/reader.hpp"
#include "level/tiles/tile_map.hpp"

namespace liminal::tiled {

struct Importing {
  const Map& map;
  toml_format::Reading& reading;
  Art art{map, reading.plan};
  double tile_size = TileMap::kUsualSize;
  std::map<std::string, TileMap> grids;  ///< by zone
  std::vector<std::string> unknown_properties;
  std::set<std::string> skipped;  ///< the classes or shapes of objects
  std::size_t skipped_count = 0;

  /// From tiles with y down to metres.
  [[nodiscard]] Point on_plan(Point tiles) const {
    return Point{tiles.x - map.bounds.x, map.bounds.y + map.bounds.height - tiles.y} * tile_size;
  }
};

toml::table table_of(const Properties& properties);
std::string zone_of(const Properties& properties);
/// By its class, a property or its name.
bool holds_walls(const Layer& layer);

void import_tile_layers(Importing& importing);
void import_objects(Importing& importing);

}  // namespace liminal::tiled
