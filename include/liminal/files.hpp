// Reading levels and reading and writing pictures. Each function throws `InputError` when it cannot.
#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "liminal/error.hpp"
#include "liminal/level.hpp"
#include "liminal/story.hpp"

namespace liminal {

/// These apply to Doom WADs.
struct ReadOptions {
  std::string map;             ///< by default, the first
  std::filesystem::path iwad;  ///< where textures that the WAD lacks come from
  bool things = true;
};

/// Reads a level of any known format.
Plan read_plan(const std::filesystem::path& file, const ReadOptions& options = {});

/// The same from memory. `file` tells the format and names it in messages, and other files are looked for beside it.
Plan parse_plan(std::string bytes, const std::filesystem::path& file, const ReadOptions& options = {});

/// Reads our own format from memory. `file` names it in messages, and pictures are looked for beside it.
Plan parse_level(std::string_view text, const std::filesystem::path& file);

/// Finds the game.toml of a game's folder, and reads it from there or from memory.
std::filesystem::path story_file_in(const std::filesystem::path& folder);
Story read_story(const std::filesystem::path& folder);
Story parse_story(std::string_view text, const std::filesystem::path& file);

/// Writes a plan in our own format. Pictures that are not built in go into a folder beside the file.
void write_level(const std::filesystem::path& file, const Plan& plan);

/// Writes a labelled floor plan as SVG.
void write_map(const std::filesystem::path& file, const Level& level);

/// The names of a WAD's maps, in order.
std::vector<std::string> maps_in(const std::filesystem::path& wad);

Image read_png(const std::filesystem::path& file, int largest_side = Material::kLargestSide);
void write_png(const std::filesystem::path& file, const Image& image);

/// Writes depths, given in rows from the top, as a Portable Float Map.
void write_pfm(const std::filesystem::path& file, std::span<const float> depths, int width);

}  // namespace liminal
