// Levels and views for the benchmarks.
#pragma once

#include <benchmark/benchmark.h>

#include <cstdlib>

#include "core/random.hpp"
#include "level/cell_index.hpp"
#include "liminal/files.hpp"
#include "liminal/level.hpp"
#include "liminal/player.hpp"

namespace liminal::bench {

inline Plan gallery() { return read_plan(LIMINAL_SOURCE_DIR "/levels/gallery.toml"); }

/// "gallery", or the name of a Freedoom map. Skips the benchmark if Freedoom is not there.
inline std::optional<Plan> plan_named(benchmark::State& state, const std::string& name) {
  if (name == "gallery") return gallery();
  const char* folder = std::getenv("DOOMWADDIR");
  const auto wad = std::filesystem::path(folder != nullptr ? folder : "/usr/share/games/doom") /
                   (name[0] == 'E' ? "freedoom1.wad" : "freedoom2.wad");
  if (std::filesystem::exists(wad)) return read_plan(wad, {.map = name});
  state.SkipWithMessage("install Freedoom, or set DOOMWADDIR to its folder");
  return std::nullopt;
}

/// A full turn in 32 steps at each of some seeded places with room to stand.
inline std::vector<Pose> tour_of(const Level& level, std::size_t places = 16) {
  std::vector<Pose> poses;
  for (Random random(1); poses.size() < 32 * places;) {
    const Index cell = random.below(static_cast<Index>(level.world.cells.size()));
    const auto [floor, ceiling] = level.world.rooms[level.world.cells[cell].room].heights;
    if (area_of(level.world, cell) < 4 || ceiling - floor < level.movement.height) continue;
    for (int step = 0; step < 32; ++step) {
      poses.push_back({cell, centre_of(level.world, cell), floor, direction(11.25F * static_cast<float>(step))});
    }
  }
  return poses;
}

}  // namespace liminal::bench
