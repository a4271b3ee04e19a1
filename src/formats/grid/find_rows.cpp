// Text grids have no specification, so this goes by what people type: source code, spreadsheets and drawings.
#include <format>
#include <map>
#include <ranges>
#include <set>

#include "formats/grid/grid.hpp"
#include "formats/text.hpp"
#include "liminal/error.hpp"

namespace liminal::grid {
namespace {

constexpr std::string_view kDelimiters = ",;\t";
constexpr std::size_t kMostRows = 100'000;

bool is_digit(char symbol) { return symbol >= '0' && symbol <= '9'; }
bool is_letter(char symbol) { return std::isalpha(static_cast<unsigned char>(symbol)) != 0; }
bool is_blank(const Row& row) { return row.symbols.find_first_not_of(" ,;\t") == std::string::npos; }

std::string_view without_ending(std::string_view row) {
  return trimmed(row.substr(0, row.find_last_not_of(" ,;\t") + 1));
}

// Drawings are also made of blocks, or of lines and corners.
std::string with_plain_walls(std::string_view given) {
  std::string text;
  const bool has_lines = given.contains("+-") && given.contains('|');
  for (; !given.empty(); given.remove_prefix(1)) {
    const bool is_block = given.size() >= 3 && given.starts_with("\xE2\x96");
    if (is_block) given.remove_prefix(2);
    text += is_block || (has_lines && std::string_view("+-|").contains(given.front())) ? '#' : given.front();
  }
  return text;
}

// Takes off comments, declarations, quotes and brackets. A closing bracket ends a row.
std::vector<Row> bare_lines(std::string_view text, const Plan& plan) {
  std::vector<Row> rows;
  for (std::size_t number = 0; std::string_view line : lines_of(text)) {
    line = line.substr(0, std::min(line.find("//"), line.find("/*")));
    const std::size_t equals = line.find('=');
    const std::size_t opening = equals == std::string_view::npos ? equals : line.find_first_of("{[(\"", equals);
    if (opening != std::string_view::npos) line.remove_prefix(opening);
    Row row{.line = ++number};
    const auto end_row = [&] {
      if (!is_blank(row)) rows.push_back(row);
      row.symbols.clear();
      if (rows.size() > kMostRows)
        throw InputError(plan.where, std::format("it passes the limit of {} lines", kMostRows));
    };
    for (const char symbol : line) {
      if (symbol == '}' || symbol == ']' || symbol == ')') {
        end_row();
      } else if (symbol == '{' || symbol == '[' || symbol == '(' ||
                 ((symbol == '"' || symbol == '\'') && trimmed(row.symbols).empty() && !row.symbols.contains('\t'))) {
        row.symbols.clear();
      } else if (symbol != '"' && symbol != '\'') {
        row.symbols += symbol;
      }
    }
    end_row();
  }
  return rows;
}

// Drawings use whichever symbol their top row is made of.
char wall_symbol(const std::vector<Row>& lines) {
  std::size_t hashes = 0;
  std::size_t digits = 0;
  for (const Row& line : lines) {
    hashes += static_cast<std::size_t>(std::ranges::count(line.symbols, '#'));
    digits += static_cast<std::size_t>(std::ranges::count_if(line.symbols, is_digit));
  }
  for (const Row& line : lines) {
    const std::string_view text = without_ending(line.symbols);
    const bool is_even = text.size() >= 3 && text.find_first_not_of(text[0]) == std::string_view::npos;
    if (!is_even || !(is_letter(text[0]) || std::string_view("@%*").contains(text[0]))) continue;
    const auto starts_alike = [&](const Row& other) { return trimmed(other.symbols).starts_with(text[0]); };
    if (2 * std::ranges::count_if(lines, starts_alike) > std::ssize(lines)) return text[0];
    break;
  }
  if (hashes > digits) return '#';
  return digits > 0 ? '1' : '#';
}

bool looks_like_row(std::string_view text, char wall) {
  std::size_t plain = 0;
  std::size_t other = 0;
  int word = 0;
  for (const char symbol : text) {
    word = is_letter(symbol) && symbol != wall ? word + 1 : 0;
    if (word == 3) return false;
    if (symbol == wall || symbol == '.' || symbol == '_' || (wall == '1' && is_digit(symbol))) {
      ++plain;
    } else if (symbol != ' ' && !kDelimiters.contains(symbol)) {
      ++other;
    }
  }
  text = without_ending(text);
  if (wall != '1') return plain > other || (text.front() == wall && text.back() == wall);
  return plain > other && text.front() != '#';
}

// What is before and after the rows is taken for titles and notes.
std::vector<Row> rows_among(std::vector<Row> lines, char wall, const Plan& plan) {
  std::set<std::size_t> widths;
  for (const Row& line : lines) {
    if (looks_like_row(line.symbols, wall)) widths.insert(without_ending(line.symbols).size());
  }
  // Letters in a row look like a word, unless the line is walled in and as wide as others.
  const auto is_row = [&](const Row& line) {
    const std::string_view text = without_ending(line.symbols);
    return looks_like_row(line.symbols, wall) ||
           (text.starts_with(wall) && text.ends_with(wall) && widths.contains(text.size()));
  };
  if (wall == '1') std::erase_if(lines, [](const Row& line) { return trimmed(line.symbols).starts_with('#'); });
  while (!lines.empty() && !is_row(lines.back())) lines.pop_back();
  lines.erase(lines.begin(), std::ranges::find_if(lines, is_row));
  if (lines.size() < 2) {
    throw InputError(plan.where,
                     "no level was found in it; a text grid is rows of 0 and 1, or of # and ., and our own format "
                     "needs the ending .toml");
  }
  const auto stray = std::ranges::find_if_not(lines, is_row);
  if (stray == lines.end()) return lines;
  throw InputError(std::format("{}:{}", plan.where, stray->line),
                   "this line is not a row of tiles, but there are rows before and after it");
}

std::vector<std::string_view> fields_of(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(" \t") + 1);
  const char delimiter =
      *std::ranges::find_if(",;\t", [&](char tried) { return tried == '\t' || text.contains(tried); });
  std::vector<std::string_view> fields;
  for (const auto field : std::views::split(text, delimiter)) fields.push_back(trimmed(std::string_view(field)));
  // Code ends its last row with a semicolon.
  if (delimiter == ',' && fields.back().ends_with(';')) fields.back().remove_suffix(1);
  return fields;
}

// Numbers above 9 share the digits' walls, and an empty field is left as a blank.
char symbol_of(std::string_view field, const Row& row, const Plan& plan) {
  if (field.size() <= 1) return field.empty() ? ' ' : field[0];
  const std::optional<double> number = parse_number(field);
  if (!number || *number < -1 || *number != std::floor(*number)) {
    throw InputError(
        std::format("{}:{}", plan.where, row.line),
        std::format("\"{}\" is not a tile: use 0 for floor and other whole numbers for walls", field.substr(0, 40)));
  }
  return static_cast<char>(*number < 10 ? '0' + std::max(*number, 0.0) : '2' + std::fmod(*number - 2, 8));
}

enum class Spacing : std::uint8_t { kTogether, kBlanks, kDelimited };

Spacing spacing_of(const std::vector<Row>& rows, char wall) {
  const auto most = [&](auto test) { return 2 * std::ranges::count_if(rows, test, &Row::symbols) > std::ssize(rows); };
  if (most([](const std::string& row) {
        return std::ranges::count_if(trimmed(row), [](char symbol) { return kDelimiters.contains(symbol); }) > 1 ||
               words_of(trimmed(row), kDelimiters).size() > 1;
      }))
    return Spacing::kDelimited;
  const auto is_spaced = [&](const std::string& row) {
    const std::vector<std::string_view> words = words_of(row);
    return words.size() > 1 &&
           std::ranges::all_of(words, [&](std::string_view word) { return word.size() <= (wall == '1' ? 3 : 1); });
  };
  const bool spaced = wall == '1' ? most(is_spaced) : std::ranges::all_of(rows, is_spaced, &Row::symbols);
  return spaced ? Spacing::kBlanks : Spacing::kTogether;
}

std::string symbols_of(const Row& row, Spacing spacing, const Plan& plan) {
  if (spacing == Spacing::kTogether) return row.symbols.substr(0, row.symbols.find_last_not_of(" ,;\t") + 1);
  std::string symbols;
  for (const std::string_view field : spacing == Spacing::kBlanks ? words_of(row.symbols) : fields_of(row.symbols))
    symbols += symbol_of(field, row, plan);
  return symbols;
}

// Such as "8 8", on one line or two, if it agrees with what follows.
void drop_size(std::vector<Row>& rows, Spacing spacing, const Plan& plan) {
  std::vector<double> numbers;
  for (std::size_t lines = 1; lines <= 2 && lines + 1 < rows.size(); ++lines) {
    for (const std::string_view word : words_of(rows[lines - 1].symbols, " ,;\txX"))
      numbers.push_back(parse_number(word).value_or(0));
    const std::string last = symbols_of(rows.back(), spacing, plan);
    const std::array size{static_cast<double>(last.find_last_not_of(' ') + 1),
                          static_cast<double>(rows.size() - lines)};
    if (size[0] > 2 &&
        (std::ranges::is_permutation(numbers, size) || (numbers == std::vector{size[0]} && size[0] == size[1]))) {
      rows.erase(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(lines));
      return;
    }
  }
}

void trim_empty_columns(std::vector<Row>& rows) {
  std::size_t first = std::string::npos;
  std::size_t end = 0;
  for (const Row& row : rows) {
    first = std::min(first, row.symbols.find_first_not_of(" \t"));
    end = std::max(end, row.symbols.find_last_not_of(' ') + 1);
  }
  for (Row& row : rows) row.symbols = row.symbols.substr(std::min(first, row.symbols.size()), end - first);
}

void check_widths(const std::vector<Row>& rows, Spacing spacing, Plan& plan) {
  std::map<std::size_t, int> counts;
  for (const Row& row : rows) ++counts[row.symbols.size()];
  const std::size_t usual = std::ranges::max_element(counts, {}, [](auto entry) { return entry.second; })->first;
  const auto odd = std::ranges::find_if(rows, [&](const Row& row) { return row.symbols.size() != usual; });
  if (odd == rows.end()) return;
  const std::string where = std::format("{}:{}", plan.where, odd->line);
  const std::string cause = std::format("this row has {} tiles, and most have {}", odd->symbols.size(), usual);
  if (spacing != Spacing::kTogether) throw InputError(where, cause);
  plan.warnings.push_back(where + ": " + cause + "; short rows are filled up with wall");
}

char usual_symbol(char symbol, char wall, bool has_floor) {
  if (symbol == '_' || (symbol == ' ' && !has_floor)) return '.';
  return symbol == wall && wall != '1' ? '#' : symbol;
}

void use_usual_symbols(std::vector<Row>& rows, char wall, Spacing spacing, const Plan& plan) {
  // A blank is floor where nothing else is, and otherwise lies outside the level.
  const bool has_floor =
      std::ranges::any_of(rows, [](const Row& row) { return row.symbols.find_first_of(".0_") != std::string::npos; });
  for (Row& row : rows) {
    if (spacing == Spacing::kDelimited && has_floor && row.symbols.contains(' ')) {
      throw InputError(std::format("{}:{}", plan.where, row.line),
                       "a field is empty, but other rows write 0 for floor; fill it in");
    }
    const std::size_t first = spacing == Spacing::kDelimited ? 0 : row.symbols.find_first_not_of(' ');
    for (char& symbol : row.symbols | std::views::drop(std::min(first, row.symbols.size()))) {
      symbol = usual_symbol(symbol, wall, has_floor);
      if (symbol >= ' ' && symbol <= '~') continue;
      throw InputError(
          std::format("{}:{}", plan.where, row.line),
          "a tile should be a digit, a letter or a sign of ASCII; use spaces and not tabs to line rows up");
    }
  }
}

}  // namespace

std::vector<Row> find_rows(std::string_view text, Plan& plan) {
  std::vector<Row> lines = bare_lines(with_plain_walls(text), plan);
  const char wall = wall_symbol(lines);
  std::vector<Row> rows = rows_among(std::move(lines), wall, plan);
  const Spacing spacing = spacing_of(rows, wall);
  if (wall == '1') drop_size(rows, spacing, plan);
  for (Row& row : rows) row.symbols = symbols_of(row, spacing, plan);
  trim_empty_columns(rows);
  if (wall == '1' || spacing != Spacing::kTogether) check_widths(rows, spacing, plan);

  use_usual_symbols(rows, wall, spacing, plan);
  return rows;
}

}  // namespace liminal::grid
