// A Doom map as its lumps give it, in Doom's units.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "formats/doom/wad.hpp"
#include "liminal/plan.hpp"

namespace liminal::doom {

inline constexpr float kUnitsPerMetre = 32;
/// Doom's pixels were 1.2 times as tall as wide, and its maps were made to look right that way.
inline constexpr float kMetresPerHeightUnit = 1.2F / kUnitsPerMetre;

inline Point in_metres(Point units) { return {units.x / kUnitsPerMetre, units.y / kUnitsPerMetre}; }

struct Sector {
  Heights heights;
  std::string floor;
  std::string ceiling;
  int light = 0;
  int tag = 0;
};

struct Sidedef {
  Vec2 offset;
  std::string upper;
  std::string lower;
  std::string middle;
  Index sector = 0;
};

struct Linedef {
  Point from;
  Point to;
  Index front = kNone;  ///< the sidedef on the right
  Index back = kNone;
  bool blocking = false;
  bool two_sided = false;
  bool upper_unpegged = false;
  bool lower_unpegged = false;
  int special = 0;
  int tag = 0;
};

struct MapThing {
  Point at;
  float angle = 0;
  int type = 0;
  bool present = true;  ///< for one player at the middle skill
};

struct Map {
  std::string name;
  std::string where;
  std::vector<Sector> sectors;
  std::vector<Sidedef> sidedefs;
  std::vector<Linedef> linedefs;
  std::vector<MapThing> things;

  [[nodiscard]] Index sector_of(Index sidedef) const { return sidedef == kNone ? kNone : sidedefs[sidedef].sector; }
};

/// With no name, reads the first map.
Map read_map(const Wad& wad, const std::string& name);

}  // namespace liminal::doom
