// Levels that are nothing but rows of symbols. docs/grids.md describes them.
#pragma once

#include <filesystem>

#include "level/tiles/tile_map.hpp"

namespace liminal::grid {

/// One character for each tile.
struct Row {
  std::string symbols;
  std::size_t line = 0;
};

using Meaning = std::function<TileKind(char symbol, const std::string& where)>;

/// Asks `meaning` once about each symbol. Short rows are filled up with rock.
void add_rows(const std::vector<Row>& rows, const Meaning& meaning, Plan& plan);
Plan empty_plan(const std::filesystem::path& file);

/// Finds a grid of digits or of art among whatever surrounds it.
std::vector<Row> find_rows(std::string_view text, Plan& plan);

Plan import_text(std::string_view text, const std::filesystem::path& file);
Plan import_cub(std::string_view text, const std::filesystem::path& file);
Plan import_moving_ai(std::string_view text, const std::filesystem::path& file);

}  // namespace liminal::grid
