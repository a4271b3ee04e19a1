// Our own level format. docs/level-format.md describes it.
#pragma once

#include <filesystem>
#include <map>

#include "formats/pictures.hpp"
#include "formats/text.hpp"
#include "formats/toml/vocabulary.hpp"
#include "liminal/error.hpp"

namespace liminal::toml_format {

/// Turns the names of materials into entries of the plan, loading or painting each when it is first used.
class MaterialShelf {
 public:
  MaterialShelf(Plan& plan, PictureReader read, const std::optional<Value>& definitions);

  Index find(const Value& name);
  /// A default, which the level may have redefined.
  Index find_default(const std::string& name);
  /// A copy, so that what is done to it is done to nothing else.
  Index copy_of(const Value& name);
  Index add(Material material, const std::string& where);
  /// The same, and entries can then use its name.
  void add_named(Material material, const std::string& where);
  [[nodiscard]] bool has(const std::string& name) const { return known_.contains(name); }

 private:
  Index define(const std::string& name, const Table& definition);
  [[nodiscard]] Material load(const Value& source) const;

  Plan& plan_;
  PictureReader read_;
  std::map<std::string, Index> known_;
  std::size_t texels_ = 0;
};

/// What the readers of a level's sections share.
struct Reading {
  Plan& plan;
  MaterialShelf materials;
  std::map<std::string, Index> zones;
  std::map<std::string, Plan::Side> sides;  ///< all that a portal could name
  std::map<std::string, Index> rooms;
  std::map<std::string, Index> triggers;
  std::map<std::string, std::string> owners;  ///< where each room's or wall's name was given
  std::map<std::string, Index> used_sides;
  std::vector<Table> defaults;  ///< for rooms' styles, the weakest last

  /// The zone that a table's "zone" key names. Without one it is "main", or failing that the first room's.
  [[nodiscard]] Index zone_of(const Table& table) const;
  [[nodiscard]] Plan::Place place_of(const Table& table) const;
  /// The table's "name", if it has one, which must be new.
  std::string claim_name(const Table& table);
  /// The zone that a table's "zone" key names, which is added if it is new.
  Index found_zone(const Table& table);
  Index found_zone(const std::string& name);
  /// The side that a value names, which is added to the plan if it is not there yet.
  Index side_named(const Value& name);
  /// A line with only its place filled in.
  [[nodiscard]] Plan::Line line_of(const Table& table) const;
};

/// The text with plain line ends. Throws `InputError` on the few things that toml++ does not survive.
std::string screened(std::string_view text, const std::string& file);

/// `kind` is such as "level". Throws `InputError` if the text is not TOML, or is of a later version.
toml::table parse_document(std::string_view text, const std::string& file, std::string_view kind);

/// The keys that give a room's heights and looks.
std::vector<std::string> style_keys();
/// A room with no shape yet. Where `tables` are silent, the defaults speak.
Plan::Room read_style(std::vector<Table> tables, Reading& reading);
/// Gives the usual ambient light to rooms that named none, once it is known whether there are lights.
void settle_ambience(Plan& plan);

/// Reads the top level's title, fog, sky, movement, start and exits.
void read_settings(const Table& root, Reading& reading);

using SectionReader = void (*)(const Table& root, Reading& reading);
/// Reads an entry that was made in memory as if it stood in a file under [[section]].
void read_made(SectionReader read, const std::string& section, toml::table entry, const Origin& origin,
               Reading& reading);

/// Reads a light, thing or pillar that has no place yet, and takes it back out of the plan's `items`.
template <class Item>
Item read_unplaced(SectionReader read, const std::string& section, toml::table entry, const Origin& origin,
                   Reading& reading, std::vector<Item>& items) {
  for (const char* placing : {"at", "zone", "grid", "to"}) {
    if (entry.contains(placing))
      throw InputError(origin.where, "this " + section + " stands on its tiles, and takes no \"" + placing + '"');
  }
  entry.insert("at", toml::array{0, 0});
  read_made(read, section, std::move(entry), origin, reading);
  Item item = std::move(items.back());
  items.pop_back();
  return item;
}

/// Returns the portals of their legends, to be read once every side is known.
std::vector<std::pair<toml::table, Origin>> read_grids(const Table& root, Reading& reading);
void read_rooms(const Table& root, Reading& reading);
void read_triggers(const Table& root, Reading& reading);
void read_lines(const Table& root, Reading& reading);
void read_sides(const Table& root, Reading& reading);
void read_walls(const Table& root, Reading& reading);
void read_pictures(const Table& root, Reading& reading);
void read_things(const Table& root, Reading& reading);
void read_pillars(const Table& root, Reading& reading);
void read_lights(const Table& root, Reading& reading);
void read_portals(const Table& root, Reading& reading);
void read_sounds(const Table& root, Reading& reading);
/// With the counters. Rules may name anything, so they come last.
void read_rules(const Table& root, Reading& reading);

/// The keys of a portal, apart from where it leaves.
std::vector<std::string> portal_keys();
/// Adds a portal, and the one that leads back unless it is one-way.
void add_portal(const Table& table, const Value& from, bool dormant, Reading& reading);

/// From a table's "floor" or "ceiling", and its "speed" and "wait".
Motion read_motion(const Table& table, Index room);
void read_pace(const Table& table, Motion& motion);

/// The keys of a tone, apart from its sound.
std::vector<std::string> tone_keys();
Tone read_tone(const Table& table, const Value& sound, Plan& plan);
/// The table's "name", which others may share.
std::string shared_name(const Table& table);

template <class T>
std::vector<std::string> keys_of(const std::map<std::string, T>& map) {
  std::vector<std::string> keys;
  keys.reserve(map.size());
  for (const auto& [key, value] : map) keys.push_back(key);
  return keys;
}

/// What a name stands for. `kind` is such as "room".
template <class T>
const T& look_up(const std::map<std::string, T>& known, const Value& name, const std::string& kind) {
  const auto found = known.find(name.name());
  if (found != known.end()) return found->second;
  name.reject("there is no " + kind + " called \"" + name.text() + '"' + suggestion(name.text(), keys_of(known)));
}

}  // namespace liminal::toml_format
