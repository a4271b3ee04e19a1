// X PixMap, version 3: C source whose strings hold a header, a palette and the rows.
#include <charconv>
#include <format>
#include <unordered_map>

#include "formats/pictures.hpp"
#include "formats/text.hpp"

namespace liminal {
namespace {

std::vector<std::string_view> strings_in(std::string_view text) {
  std::vector<std::string_view> strings;
  for (std::size_t at = 0; (at = text.find_first_of("\"/", at)) != std::string_view::npos;) {
    const bool is_string = text[at] == '"';
    std::size_t end = at;
    if (is_string || text.substr(at).starts_with("/*")) end = text.find(is_string ? "\"" : "*/", at + 1);
    if (end == std::string_view::npos) break;
    if (is_string) strings.push_back(text.substr(at + 1, end - at - 1));
    at = end + 1;
  }
  return strings;
}

// X has hundreds of names. Converters use these, and otherwise numbers.
std::optional<Pixel> colour_named(const std::string& name) {
  static const std::unordered_map<std::string_view, Pixel> kNames{{"none", 0},
                                                                  {"black", 0xFF000000},
                                                                  {"white", 0xFFFFFFFF},
                                                                  {"red", 0xFFFF0000},
                                                                  {"green", 0xFF00FF00},
                                                                  {"blue", 0xFF0000FF},
                                                                  {"yellow", 0xFFFFFF00},
                                                                  {"cyan", 0xFF00FFFF},
                                                                  {"magenta", 0xFFFF00FF},
                                                                  {"gray", 0xFFBEBEBE},
                                                                  {"dimgray", 0xFF696969},
                                                                  {"darkgray", 0xFFA9A9A9},
                                                                  {"lightgray", 0xFFD3D3D3},
                                                                  {"gainsboro", 0xFFDCDCDC}};
  if (const auto known = kNames.find(name); known != kNames.end()) return known->second;
  if (name.starts_with("gray") || name.starts_with("grey")) {
    return parse_number(name.substr(4)).transform([](double percent) {
      return to_pixel(Colour{1, 1, 1} * static_cast<float>(std::clamp(percent, 0.0, 100.0) / 100));
    });
  }
  const std::size_t digits = name.size() / 3;
  if (!name.starts_with('#') || name.size() != 3 * digits + 1 || digits == 0 || digits > 4) return std::nullopt;
  Pixel pixel = 0xFF;
  for (const char* part = &name[1]; *part != 0; part += digits) {
    unsigned value = 0;
    if (std::from_chars(part, part + digits, value, 16).ptr != part + digits) return std::nullopt;
    pixel = pixel << 8U | value * 255 / ((1U << 4 * digits) - 1);
  }
  return pixel;
}

}  // namespace

Image parse_xpm(std::string_view text, const std::string& where) {
  const auto require = [&](bool holds, std::string_view cause) {
    if (!holds) throw InputError(where, std::format("cannot read it as an XPM picture: {}", cause));
  };
  const std::vector<std::string_view> strings = strings_in(text);
  std::vector<std::size_t> header;
  for (const std::string_view word : words_of(strings.empty() ? "" : strings[0])) {
    header.push_back(static_cast<std::size_t>(std::clamp(parse_number(word).value_or(0), 0.0, 1e8)));
  }
  require(header.size() >= 4 && !std::ranges::contains(std::span(header).first(4), 0U),
          "its header should have four numbers");
  const auto [width, height, colours, step] = std::tie(header[0], header[1], header[2], header[3]);
  require(std::max(width, height) <= Material::kLargestSide, "it passes the limit of 4096 pixels each way");
  require(strings.size() > colours + height, "it is cut off");

  std::unordered_map<std::string_view, Pixel> palette;
  for (const std::string_view entry : std::span(strings).subspan(1, colours)) {
    const std::vector<std::string_view> words = words_of(entry.substr(std::min(step, entry.size())));
    const auto key = std::ranges::find(words, "c");
    require(words.end() - key >= 2, "an entry of its palette has no colour");
    const std::optional<Pixel> colour = colour_named(lower_case(key[1]));
    require(colour.has_value(), std::format("the colour \"{}\" is not known; save it as PNG", key[1]));
    palette[entry.substr(0, step)] = colour.value_or(0);
  }
  Image image(static_cast<int>(width), static_cast<int>(height));
  for (int y = 0; std::string_view row : std::span(strings).subspan(1 + colours, height)) {
    require(row.size() / step >= width, "a row is too short");
    for (int x = 0; x < image.width(); ++x, row.remove_prefix(step)) {
      const auto colour = palette.find(row.substr(0, step));
      require(colour != palette.end(), "a pixel is not in its palette");
      image.at(x, y) = colour->second;
    }
    ++y;
  }
  return image;
}

}  // namespace liminal
