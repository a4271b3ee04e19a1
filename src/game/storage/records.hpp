// What a player stores, as JSON. docs/playing.md describes it. Each reader throws `InputError` with the cause.
#pragma once

#include "game/controls/settings.hpp"
#include "game/run/snapshot.hpp"
#include "liminal/generate.hpp"
#include "liminal/story.hpp"

namespace liminal {

struct Save {
  std::string level;                         ///< to continue in; none before the start and after the end
  std::optional<Snapshot> snapshot;          ///< none at the level's start
  std::map<std::string, std::int32_t> kept;  ///< counters, as they were on coming into the level
  std::vector<Story::Entry> reached;
};

struct Replay {
  /// Ten hours.
  static constexpr std::size_t kMostCommands = std::size_t{36'000} * kTicksPerSecond;

  std::string source;  ///< as given to `play`
  std::vector<Take> takes;
  // The options that chose the level.
  std::string map;
  std::string iwad;
  GenerateOptions generating;
};

std::string to_text(const Settings& settings);
std::string to_text(const Save& save);
std::string to_text(const Replay& replay);

Settings parse_settings(std::string_view text, const std::string& where);
Save parse_save(std::string_view text, const std::string& where);
Replay parse_replay(std::string_view text, const std::string& where);

}  // namespace liminal
