#include "formats/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>
#include <ranges>
#include <utility>

namespace liminal {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      diagonal = std::exchange(row[j + 1], std::min({row[j] + 1, row[j + 1] + 1, diagonal + (letter == b[j] ? 0 : 1)}));
    }
  }
  return row.back();
}

}  // namespace

std::string_view without_byte_order_mark(std::string_view text) {
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& letter : result) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return result;
}

std::string upper_case(std::string_view text) {
  std::string result(text);
  for (char& letter : result) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  return result;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  for (;;) {
    const auto end = static_cast<std::size_t>(
        std::ranges::find_if(text, [](char letter) { return letter == '\r' || letter == '\n'; }) - text.begin());
    lines.push_back(text.substr(0, end));
    if (end == text.size()) return lines;
    text.remove_prefix(end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
  }
}

std::size_t line_at(std::string_view text, std::size_t offset) {
  return static_cast<std::size_t>(std::ranges::count(text.substr(0, offset), '\n')) + 1;
}

std::vector<std::string_view> words_of(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> words;
  for (std::size_t start = 0; (start = text.find_first_not_of(separators, start)) != std::string_view::npos;) {
    start += words.emplace_back(text.substr(start, text.find_first_of(separators, start) - start)).size();
  }
  return words;
}

std::optional<double> parse_number(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+')) text.remove_prefix(1);
#ifdef __cpp_lib_to_chars
  double number = 0;
  const auto [end, error] = std::from_chars(std::to_address(text.begin()), std::to_address(text.end()), number);
  if (error != std::errc{} || end != std::to_address(text.end()) || !std::isfinite(number)) return std::nullopt;
#else  // Emscripten's library lacks that, but has no locale to mislead this
  const std::string whole(text);
  char* end = nullptr;
  const double number = std::strtod(whole.c_str(), &end);
  if (whole.empty() || *end != '\0' || !std::isfinite(number)) return std::nullopt;
#endif
  return number;
}

std::vector<double> parse_numbers(std::string_view text) {
  std::vector<double> numbers;
  for (const auto part : std::views::split(text, ',')) {
    const std::optional<double> number = parse_number(std::string_view(part));
    if (!number) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

std::string suggestion(std::string_view unknown, std::span<const std::string> choices) {
  constexpr std::size_t kMostListed = 40;
  constexpr std::size_t kLongestCompared = 64;
  if (choices.empty()) return "";
  const auto distance = [&](std::string_view choice) {
    return edit_distance(lower_case(unknown.substr(0, kLongestCompared)),
                         lower_case(choice.substr(0, kLongestCompared)));
  };
  const std::string& nearest = *std::ranges::min_element(choices, {}, distance);
  if (distance(nearest) <= std::min<std::size_t>(2, unknown.size() / 2)) return "; did you mean \"" + nearest + "\"?";
  std::string list = "; the choices are " + choices.front();
  for (const std::string& choice : choices.first(std::min(choices.size(), kMostListed)).subspan(1))
    list += ", " + choice;
  return choices.size() > kMostListed ? list + " and more" : list;
}

}  // namespace liminal
