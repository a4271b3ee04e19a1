// A Doom map as its lumps give it, in Doom's units.
#pragma once

#include <array>
#include <map>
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
  std::vector<int> tags;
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
  std::vector<int> ids;       ///< for a classic special, the first is the tag of the sectors that it moves
  std::array<int, 5> args{};  ///< of a parameterised special
  bool is_walked = false;     ///< a parameterised special is set off by crossing, and otherwise by using
  bool is_used = false;       ///< by using as well
  bool is_used_behind = false;
  bool is_front_only = false;
  bool wraps_middle = false;

  [[nodiscard]] int tag() const { return ids.empty() ? 0 : ids.front(); }
};

struct MapThing {
  Point at;
  float angle = 0;
  int type = 0;
  bool present = true;  ///< for one player at the middle skill
  int id = 0;
  int entrance = 0;  ///< of a start: in a hub, the way in that it is for
};

struct Map {
  std::string name;
  std::string where;
  std::vector<Sector> sectors;
  std::vector<Sidedef> sidedefs;
  std::vector<Linedef> linedefs;
  std::vector<MapThing> things;
  bool is_parameterised = false;  ///< its specials are Hexen's and ZDoom's, not Doom's
  bool is_for_eternity = false;
  std::map<std::string, std::size_t> left_out;  ///< how often it uses each feature that we lack

  [[nodiscard]] Index sector_of(Index sidedef) const { return sidedef == kNone ? kNone : sidedefs[sidedef].sector; }
};

/// With no name, reads the first map.
Map read_map(const Wad& wad, const std::string& name);

/// Fills in a map from the text of its TEXTMAP lump.
void read_udmf(std::string_view text, Map& map);

}  // namespace liminal::doom
