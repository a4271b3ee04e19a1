#pragma once

#include <set>
#include <string>
#include <vector>

namespace liminal {

/// A game of several levels, as its folder's game.toml gives it. Levels are named by their paths from that folder.
struct Story {
  struct Entry {
    std::string level;
    std::string title;
  };

  std::string id;  ///< that its saves are kept under
  std::string title;
  std::string subtitle;
  std::string ending = "The end";
  std::vector<std::string> levels;
  std::string backdrop;           ///< the level behind the title
  std::vector<std::string> kept;  ///< counters that go with the player from level to level
  std::vector<Entry> extras;      ///< levels on the menu, outside the story
  bool endless = false;           ///< the menu offers endless backrooms

  /// Its levels, backdrop and extras, each once.
  [[nodiscard]] std::set<std::string> all_levels() const;
  /// The entry of `levels` that a name stands for, with or without its ending and in any letter case. Null if none.
  [[nodiscard]] const std::string* find(std::string_view name) const;
};

}  // namespace liminal
