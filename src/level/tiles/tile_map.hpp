// A level drawn on squared paper. Text grids, grids in TOML and Tiled's layers all become one of these.
#pragma once

#include <array>
#include <functional>

#include "liminal/plan.hpp"

namespace liminal {

/// Anticlockwise, as the sides of `Plan::Room::rectangle`.
enum class Compass : std::uint8_t { kSouth, kEast, kNorth, kWest };

struct TileKind {
  static constexpr float kLongestView = kInfinity;

  std::optional<Plan::Room> floor;  ///< its heights and looks; without one, the tile is solid
  bool blends_in = false;           ///< it takes the floor that most of its neighbours have, if any has one
  std::array<Skin, 4> faces;        ///< of a solid tile, by the way that each looks; by default, the room's walls
  Index door = kNone;               ///< the material of a leaf across its middle
  bool is_locked = false;
  Index pane = kNone;  ///< or of a see-through wall there

  // What stands at its centre.
  std::optional<Plan::Light> light;
  std::optional<Plan::Thing> thing;
  std::optional<Plan::Pillar> pillar;
  std::optional<float> start;  ///< the angle, or `kLongestView`
  bool is_exit = false;
};

/// Counted from the south-west corner.
struct Square {
  int x = 0;
  int y = 0;

  [[nodiscard]] Square towards(Compass way, int steps = 1) const;
};

/// The faces of neighbouring solid tiles of one kind, which look the same way onto floor.
struct Frontage {
  Index kind = 0;
  Compass facing = Compass::kSouth;
  Square first;
  int tiles = 1;
  Point from;  ///< the floor is on the left
  Point to;
};

class TileMap {
 public:
  static constexpr double kUsualSize = 2;
  /// What a new map is filled with, and what lies round it.
  static constexpr Index kRock = 0;

  /// Throws `InputError` about `where` past the limits of size.
  TileMap(std::int64_t width, std::int64_t height, const std::string& where, double tile_size = kUsualSize);

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] double tile_size() const { return size_; }
  [[nodiscard]] bool contains(Square at) const { return at.x >= 0 && at.y >= 0 && at.x < width_ && at.y < height_; }
  [[nodiscard]] std::size_t index_of(Square at) const { return static_cast<Index>(at.y * width_ + at.x); }
  [[nodiscard]] std::size_t area() const { return tiles_.size(); }
  [[nodiscard]] Index kind_at(Square at) const { return contains(at) ? tiles_[index_of(at)] : kRock; }
  [[nodiscard]] bool is_floor(Square at) const { return kinds[kind_at(at)].floor.has_value(); }
  [[nodiscard]] Point point_at(double x, double y) const { return origin + Point{x, y} * size_; }
  [[nodiscard]] Plan::Place centre_of(Square at, float angle = 0) const;

  Index add(TileKind kind);
  void set(Square at, Index kind) { tiles_[index_of(at)] = kind; }
  /// Files give their rows from the north.
  [[nodiscard]] Square square_in(std::size_t row, std::size_t column) const {
    return {static_cast<int>(column), height_ - 1 - static_cast<int>(row)};
  }

  /// In reading order.
  void for_each_square(auto visit) const {
    for (int y = height_ - 1; y >= 0; --y) {
      for (int x = 0; x < width_; ++x) visit(Square{x, y});
    }
  }

  /// Numbers the patches of squares that touch and have the same key, in reading order. The key `kNone` is left out.
  [[nodiscard]] std::vector<Index> patches(const std::function<Index(Square)>& key_of) const;
  [[nodiscard]] std::vector<Frontage> frontages(const std::function<bool(Index kind)>& is_wanted) const;

  [[nodiscard]] float longest_view(Square from) const;
  /// In the largest open area, far from its walls, and facing the longest view. Throws if there is no floor.
  [[nodiscard]] Plan::Place open_spot() const;

  std::vector<TileKind> kinds{1};
  Index zone = 0;
  Point origin;                                             ///< the south-west corner
  std::function<std::string(int row, int column)> locator;  ///< names a tile's place in its file

  [[nodiscard]] std::string where(Square at) const { return locator ? locator(height_ - 1 - at.y, at.x) : where_; }

 private:
  int width_;
  int height_;
  double size_;
  std::string where_;
  std::vector<Index> tiles_;
};

/// Adds a room for each patch of one floor, and all that the tiles hold. Other rooms may be laid over these.
void add_tiles(const TileMap& map, Plan& plan);

/// What a symbol means where no legend says otherwise. `floor` is the plain floor, which `.` stands for.
std::optional<TileKind> usual_tile(char symbol, const Plan::Room& floor, Plan& plan);

}  // namespace liminal
