// What the generators share: a plan under construction, and what its ordinary rooms leave room for.
#pragma once

#include <map>

#include "core/random.hpp"
#include "liminal/generate.hpp"

namespace liminal::generate {

inline constexpr double kDoorWidth = 1.2;
inline constexpr float kDoorHeight = 2.1F;

/// Plans are rounded to millimetres, so that they read well as text.
inline double rounded(double metres) { return std::round(metres * 1000) / 1000; }
inline float rounded(float metres) { return std::round(metres * 100) / 100; }
inline Point rounded(Point point) { return {rounded(point.x), rounded(point.y)}; }

/// Adds each material to a plan when it is first asked for.
class Palette {
 public:
  explicit Palette(Plan& plan) : plan_(plan) {}

  /// `tint` is 0xRRGGBB.
  Index operator()(std::string_view built_in, Pixel tint = 0xFFFFFF);

 private:
  Plan& plan_;
  std::map<std::pair<std::string_view, Pixel>, Index> known_;
};

/// How a stretch of a level is built and lit.
struct Decor {
  Plan::Room room;  ///< with no shape
  Plan::Light light;
};

/// A stretch of bare wall, `kDoorWidth` long, with level floor on its left.
struct Doorstep {
  Index area = 0;
  Point from;
  Point to;

  /// Its middle, moved some way into the room.
  [[nodiscard]] Point before(double metres) const;
};

/// A spot with level floor for 2 m all round.
struct Clearing {
  Index area = 0;
  Index room = 0;
  Point centre;
};

/// A room as a player would count it.
struct Area {
  Point centre;  ///< somewhere to stand
  Decor decor;
  std::optional<Point> view;  ///< what to face from there; by default, the next area
};

using Link = std::array<Index, 2>;

struct Site {
  Plan& plan;
  Palette& palette;
  Random random;
  std::string name;  ///< begins the names of its zones
  std::vector<Area> areas;
  std::vector<Link> links;
  std::vector<Doorstep> doorsteps;
  std::vector<Clearing> clearings;

  template <class T>
  void shuffle(std::vector<T>& items) {
    for (auto count = static_cast<Index>(items.size()); count > 1; --count)
      std::swap(items[count - 1], items[random.below(count)]);
  }

  Plan::Light& add_light(Plan::Light light, Point at, Index zone = 0);
  void add_thing(Index material, Point at, Index zone = 0, float scale = 1);
};

void check_options(const GenerateOptions& options, const std::vector<std::string>& themes);

/// The positions among `candidates` of a tree that joins all areas, preferring earlier ones, and then of a share of
/// the rest.
std::vector<std::size_t> choose_links(const std::vector<Link>& candidates, std::size_t areas, float loops,
                                      Random& random);

/// Smooth noise from 0 to 1, which changes over about one unit.
float drift(std::uint32_t seed, Point at);

/// Uses up doorsteps and clearings for rooms that cannot exist.
void weave_oddities(Site& site, float strangeness);

/// Puts the start and the exit as far apart as the links allow. Returns the areas on the way between them.
std::vector<Index> place_ends(Site& site);

}  // namespace liminal::generate
