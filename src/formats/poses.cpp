#include "formats/poses.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <ranges>

#include "formats/io.hpp"
#include "formats/text.hpp"
#include "liminal/error.hpp"

namespace liminal {
namespace {

// Where commas do not separate the fields, they can only be decimal marks.
std::vector<std::string> fields_of(std::string_view line) {
  char separator = ' ';
  for (const char stronger : {',', '\t', ';'}) {
    if (line.contains(stronger)) separator = stronger;
  }
  std::vector<std::string> fields;
  for (const auto part : std::views::split(line, separator)) {
    std::string field = lower_case(trimmed(std::string_view(part)));
    std::erase(field, '"');
    std::ranges::replace(field, ',', '.');
    if (separator != ' ' || !field.empty()) fields.push_back(std::move(field));
  }
  return fields;
}

}  // namespace

std::vector<Plan::Place> read_poses(const std::filesystem::path& file) {
  constexpr std::array<std::string_view, 3> kNames{"x", "y", "angle"};
  std::string text(without_byte_order_mark(read_file(file)));

  std::array<std::size_t, 3> columns{0, 1, 2};
  bool has_header = false;
  std::vector<Plan::Place> poses;
  for (int number = 0; const auto line : std::views::split(text, text.contains('\n') ? '\n' : '\r')) {
    const std::string where = std::format("{}:{}", file.string(), ++number);
    const std::vector<std::string> fields = fields_of(std::string_view(line));
    if (std::ranges::all_of(fields, &std::string::empty)) continue;
    if (std::ranges::all_of(kNames, [&](std::string_view name) { return std::ranges::contains(fields, name); })) {
      std::ranges::transform(kNames, columns.begin(),
                             [&](std::string_view name) { return std::ranges::find(fields, name) - fields.begin(); });
      has_header = true;
      continue;
    }
    const bool is_title = !has_header && poses.empty() && std::ranges::none_of(fields, [](const std::string& field) {
      return parse_number(field).has_value();
    });
    if (is_title) continue;
    const auto value = [&](std::size_t i) {
      const std::optional<double> found = columns[i] < fields.size() ? parse_number(fields[columns[i]]) : std::nullopt;
      if (!found || std::abs(*found) > 1e9)
        throw InputError(where, std::format("there is no number for {}; a row is x,y,angle", kNames[i]));
      return *found;
    };
    poses.push_back({where, 0, {value(0), value(1)}, static_cast<float>(value(2))});
  }
  if (poses.empty()) throw InputError(file.string(), "it has no rows of x,y,angle in UTF-8 text");
  return poses;
}

}  // namespace liminal
