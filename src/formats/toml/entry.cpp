#include "formats/toml/entry.hpp"

#include <format>
#include <sstream>

#include "formats/text.hpp"
#include "formats/toml/fields.hpp"

namespace liminal::toml_format {

std::string spell(bool flag) { return flag ? "true" : "false"; }
std::string spell(int number) { return std::to_string(number); }
std::string spell(float number) { return std::format("{}", number + 0.0F); }
// Far finer than the compiler's lattice, and coarse enough to lose the noise of sums.
std::string spell(double number) { return std::format("{}", std::round(number * 1e7) / 1e7 + 0.0); }

std::string spell(const std::string& text) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value<std::string>(text), toml::format_flags::allow_unicode_strings);
  return out.str();
}

std::string spell(Colour colour) { return std::format("\"#{:06x}\"", to_pixel(colour, 0)); }
std::string spell(Vec2 pair) { return std::format("[{}, {}]", spell(pair.x), spell(pair.y)); }
std::string spell(Point point) { return std::format("[{}, {}]", spell(point.x), spell(point.y)); }
std::string spell(const Entry& table) { return "{ " + table.joined(", ") + " }"; }

std::string spell_list(const std::vector<std::string>& items) {
  constexpr std::size_t kWidth = 100;
  std::string text;
  std::size_t line_start = 0;
  for (const std::string& item : items) {
    if (text.size() > line_start && text.size() - line_start + item.size() > kWidth) {
      text += ",\n  ";
      line_start = text.size();
    } else if (!text.empty()) {
      text += ", ";
    }
    text += item;
  }
  return line_start == 0 ? '[' + text + ']' : "[\n  " + text + ",\n]";
}

std::string Entry::joined(std::string_view separator) const {
  std::string text;
  for (const std::string& pair : pairs_) text.append(text.empty() ? "" : separator).append(pair);
  return text;
}

std::string Entry::under(std::string_view heading) const {
  return pairs_.empty() ? "" : std::format("\n{}\n{}\n", heading, joined("\n"));
}

std::string Namer::claim(std::string_view wanted, std::string_view otherwise) {
  std::string stem = lower_case((wanted.empty() ? otherwise : wanted).substr(0, 80));
  std::ranges::replace_if(stem, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '-'; }, '_');
  std::string name = stem;
  while (!taken_.insert(name).second) name = std::format("{}_{}", stem, 1 + ++last_numbers_[stem]);
  return name;
}

}  // namespace liminal::toml_format
