#include "formats/grid/grid.hpp"

#include <format>
#include <map>

#include "formats/text.hpp"
#include "liminal/error.hpp"

namespace liminal::grid {

Plan empty_plan(const std::filesystem::path& file) { return {.title = file.stem().string(), .where = file.string()}; }

void add_rows(const std::vector<Row>& rows, const Meaning& meaning, Plan& plan) {
  std::int64_t width = 0;
  for (const Row& row : rows) width = std::max(width, std::ssize(row.symbols));
  TileMap map(width, std::ssize(rows), plan.where);
  map.locator = [&](int row, int column) {
    return std::format("{}:{}:{}", plan.where, rows[static_cast<std::size_t>(row)].line, column + 1);
  };
  std::array<Index, 256> kinds;
  kinds.fill(kNone);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t column = 0; const char symbol : rows[row].symbols) {
      const Square at = map.square_in(row, column++);
      Index& kind = kinds[static_cast<unsigned char>(symbol)];
      if (kind == kNone) kind = map.add(meaning(symbol, map.where(at)));
      map.set(at, kind);
    }
  }
  add_tiles(map, plan);
  if (!plan.start) plan.start = map.open_spot();
  for (Plan::Room& room : plan.rooms) room.ambience.brightness = plan.usual_ambient();
}

Plan import_text(std::string_view text, const std::filesystem::path& file) {
  Plan plan = empty_plan(file);
  std::vector<Row> rows = find_rows(text, plan);
  // A letter is taken for the start only if it is the one such mark.
  std::map<char, std::size_t> counts;
  for (const Row& row : rows) {
    for (const char symbol : row.symbols) {
      if (symbol > '9') ++counts[symbol];
    }
  }
  // In a drawing S means start and E end. Among digits they are ways to face.
  const bool is_art = std::ranges::any_of(rows, [](const Row& row) { return row.symbols.contains('#'); });
  const std::string_view starts = is_art ? ">^<v@PSps" : ">^<v@PpENWS";
  const std::string_view meanings = is_art ? ">^<v@@@@@" : ">^<v@@@>^<v";
  const auto* const start = std::ranges::find_if(starts, [&](char symbol) { return counts[symbol] == 1; });

  const Plan::Room floor = plan.usual_room();
  std::string unknown;
  add_rows(
      rows,
      [&](char symbol, const std::string&) {
        if (start != starts.end() && symbol == *start)
          return usual_tile(meanings[starts.find(symbol)], floor, plan).value_or(TileKind{});
        if (is_art && (symbol == 'E' || symbol == 'G'))
          return TileKind{.floor = floor, .blends_in = true, .is_exit = true};
        const std::optional<TileKind> usual = usual_tile(symbol == 'D' ? '+' : symbol, floor, plan);
        if (usual && !usual->start) return *usual;
        unknown += std::format(" {}", symbol);
        return TileKind{.floor = floor, .blends_in = true};
      },
      plan);
  if (!unknown.empty())
    plan.warnings.push_back(std::format("{}: these symbols are taken for floor:{}", plan.where, unknown));
  return plan;
}

Plan import_moving_ai(std::string_view text, const std::filesystem::path& file) {
  Plan plan = empty_plan(file);
  std::map<std::string, double> header;
  std::vector<Row> rows;
  bool is_in_map = false;
  for (std::size_t number = 0; const std::string_view line : lines_of(text)) {
    ++number;
    if (trimmed(line).empty()) continue;
    if (is_in_map) {
      rows.push_back({upper_case(trimmed(line)), number});
      continue;
    }
    const std::vector<std::string_view> words = words_of(line);
    header[lower_case(words.front())] = parse_number(words.back()).value_or(0);
    is_in_map = lower_case(trimmed(line)) == "map";
  }
  if (!is_in_map) throw InputError(plan.where, "a Moving AI map needs the line \"map\" before its rows");
  if (static_cast<double>(rows.size()) != header["height"]) {
    throw InputError(plan.where,
                     std::format("its height is given as {}, but it has {} rows", header["height"], rows.size()));
  }
  for (const Row& row : rows) {
    if (static_cast<double>(row.symbols.size()) == header["width"]) continue;
    throw InputError(
        std::format("{}:{}", plan.where, row.line),
        std::format("the width is given as {}, but this row has {} tiles", header["width"], row.symbols.size()));
  }
  const Plan::Room floor = plan.usual_room();
  add_rows(
      rows,
      [&](char symbol, const std::string& where) {
        // Out of bounds, trees and water are walls. Swamp is a floor of another kind.
        const std::size_t known = std::string_view(".GS@OTW").find(symbol);
        if (known == std::string_view::npos)
          throw InputError(where, std::format("'{}' is none of the terrains . G S @ O T W", symbol));
        TileKind kind = usual_tile("...##24"[known], floor, plan).value_or(TileKind{});
        if (symbol == 'S' && kind.floor) kind.floor->floor.material = plan.built_in("lino");
        return kind;
      },
      plan);
  return plan;
}

}  // namespace liminal::grid
