// A run as lists of numbers, for saves and replays. They follow the order of a level's own file and not of its
// cells, so they outlast changes to the compiler.
#pragma once

#include <map>

#include "game/run/run.hpp"

namespace liminal {

struct Snapshot {
  std::uint32_t layout = 0;  ///< differs if the level has been edited in a way that matters
  std::map<std::string, std::vector<double>> parts;

  [[nodiscard]] std::uint32_t checksum() const;
};

Snapshot take_snapshot(Run& run);

/// The run as it was, or nothing if the snapshot is not of this level.
std::optional<Run> restore(const Level& level, const Snapshot& snapshot, std::unique_ptr<Stage> stage = {});

/// A stretch of play in one level.
struct Take {
  std::string level;
  Snapshot start;
  std::vector<Command> commands;
  std::uint32_t hash = 0;  ///< at the end
};

}  // namespace liminal
