// A Tiled map with its tilesets, templates and groups resolved.
#pragma once

#include <filesystem>
#include <map>
#include <variant>

#include "liminal/plan.hpp"

namespace liminal::tiled {

/// Names and classes are in lower case.
using Properties = std::map<std::string, std::variant<bool, double, std::string>>;

/// A tile's number in the map, under four bits that flip it.
using Gid = std::uint32_t;
inline constexpr Gid kFlippedAcross = 0x80000000;
inline constexpr Gid kFlippedDown = 0x40000000;
inline constexpr Gid kTransposed = 0x20000000;
inline constexpr Gid kNumberBits = 0x0FFFFFFF;

struct Region {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

struct TileInfo {
  std::string kind;
  Properties properties;
  std::filesystem::path image;  ///< in a collection of images
  Region region;                ///< of that image; empty for all of it
  bool has_shapes = false;      ///< from the collision editor
};

struct Tileset {
  Gid first = 1;
  std::string name;
  std::filesystem::path image;
  std::string colour_key;
  int tile_width = 0;
  int tile_height = 0;
  int margin = 0;
  int spacing = 0;
  std::string alignment;
  Point offset;            ///< in pixels, by which its tiles are drawn aside
  bool fits_grid = false;  ///< its tiles are drawn at the size of the map's
  std::map<Gid, TileInfo> tiles;
};

struct Object {
  enum class Shape : std::uint8_t { kRectangle, kPolygon, kLine, kEllipse, kPoint, kTile, kText };

  int id = 0;
  std::string name;
  std::string kind;
  Shape shape = Shape::kRectangle;
  std::vector<Point> points;  ///< in tiles, with y down. For an ellipse, text or tile, the corners of its box
  Gid gid = 0;
  Properties properties;
  std::string where;
};

struct Chunk {
  Region region;
  std::vector<Gid> cells;
};

/// What groups hand down is already applied.
struct Layer {
  std::string name;
  std::string groups;  ///< their names
  std::string kind;
  Properties properties;
  bool visible = true;
  Colour tint{1, 1, 1};
  float opacity = 1;
  Point offset;  ///< in pixels
  std::vector<Chunk> chunks;
  std::vector<Object> objects;
};

struct Map {
  std::string where;
  bool is_isometric = false;
  Point tile_pixels;
  Region bounds;
  Properties properties;
  std::vector<Tileset> tilesets;  ///< in order of their first tiles
  std::vector<Layer> layers;      ///< from the bottom up
  int image_layers = 0;
  std::vector<std::string> files;

  /// Throws `InputError` if no tileset has the tile.
  [[nodiscard]] const Tileset& tileset_of(Gid gid) const;
  [[nodiscard]] const TileInfo& info_of(Gid gid) const;
};

Map read_map(std::string_view text, const std::filesystem::path& file);

bool is_set(const Properties& properties, const std::string& name);

}  // namespace liminal::tiled
