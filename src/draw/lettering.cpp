// A single-stroke typeface, so that text is clean at any size and needs no font file.
#include <algorithm>
#include <array>
#include <utility>

#include "draw/sketch.hpp"

namespace liminal {
namespace {

// Each point is two hexadecimal digits, x then y, with the baseline at y = 3, small letters up to A and capitals up
// to D. A tilde marks a curve's control point, and a space lifts the pen.
constexpr std::array<std::string_view, 95> kGlyphs{"",
                                                   "0D07 0303",
                                                   "0D0A 3D3A",
                                                   "3D13 7D53 0A8A 0676",
                                                   "6B~6D3D~0D0B~0938~6765~6333~0305 3F31",  //  !"#$
                                                   "8D03 1D~3D3B~3A1A~0A0B~0D1D 76~8685~8363~5354~5676",
                                                   "832A~1D4D~6D6B~6A38~0705~0333~6378",
                                                   "0D0A",  // %&'
                                                   "3E~0B08~0432",
                                                   "0E~3B38~3402",
                                                   "3D37 0C68 6C08",
                                                   "0868 3B35",
                                                   "1401",
                                                   "0747",
                                                   "0303",
                                                   "5D02",  // ()*+,-./
                                                   "3D~6D68~6333~0308~0D3D",
                                                   "1B4D43 1363",
                                                   "0B~0D3D~6D6A~6846 460363",
                                                   "0C~1D3D~6D6B~6828~6865~6333~1304",  // 0123
                                                   "535D0676",
                                                   "6D1D08~2939~6966~6333~1304",
                                                   "5D~0D06~0333~6366~6939~0906",
                                                   "0D6D23",  // 4567
                                                   "38~090B~0D3D~6D6B~6938~0705~0333~6365~6738",
                                                   "13~636A~6D3D~0D0A~0737~676A",  // 89
                                                   "0303 0909",
                                                   "1401 1919",
                                                   "6B0865",
                                                   "0A6A 0666",
                                                   "0B6805",
                                                   "0B~0D3D~6D6B~6948~3836 3333",                           // :;<=>?
                                                   "6A66~6575~9598~9D5D~0D07~0252 69~5A4A~3937~3545~6567",  // @
                                                   "034D83 1676",
                                                   "030D3D~6D6B~6838 0838~7876~7333 3303",
                                                   "8B~7D4D~0D08~0343~7385",
                                                   "030D3D~8D88~8333 3303",  // ABCD
                                                   "6D0D0363 0858",
                                                   "6D0D03 0858",
                                                   "8B~7D4D~0D08~0343~8387 8757",
                                                   "0D03 7D73 0878",
                                                   "0D03",
                                                   "5D56~5323~0305",  // EFGHIJ
                                                   "0D03 7D06 2873",
                                                   "0D0363",
                                                   "030D458D83",
                                                   "030D737D",
                                                   "4D~8D88~8343~0308~0D4D",
                                                   "030D3D~7D7A~7737 3707",  // KLMNOP
                                                   "4D~8D88~8343~0308~0D4D 5582",
                                                   "030D3D~7D7A~7838 3808 3873",
                                                   "7B~6D4D~0D0B~0938~7775~7333~1305",  // QRS
                                                   "0D8D 4D43",
                                                   "0D07~0343~8387 878D",
                                                   "0D438D",
                                                   "0D235B83AD",
                                                   "0D73 7D03",
                                                   "0D488D 4843",
                                                   "0D7D0373",  // TUVWXYZ
                                                   "3E0E0232",
                                                   "0D52",
                                                   "0E3E3202",
                                                   "0A3D6A",
                                                   "0171",
                                                   "0D2B",  // [\]^_`
                                                   "19~2A3A~6A68 6863 6737~0705~0323~5365",
                                                   "0D03 08~1A3A~6A67~6333~1305",
                                                   "69~5A3A~0A07~0333~5364",  // abc
                                                   "6D63 68~5A3A~0A07~0333~5365",
                                                   "0767~6A3A~0A07~0333~5364",
                                                   "5D~2D2A 2A23 0A5A",  // def
                                                   "6A63~6030~2011 68~5A3A~0A07~0434~5466",
                                                   "0D03 08~1A3A~6A67 6763",
                                                   "0A03 0D0D",
                                                   "2A22~2000 2D2D",  // ghij
                                                   "0D03 5A05 2763",
                                                   "0D05~0323",
                                                   "0A03 08~1A2A~5A58 5853 58~6A7A~AAA8 A8A3",
                                                   "0A03 08~1A3A~6A67 6763",  // klmn
                                                   "3A~6A67~6333~0307~0A3A",
                                                   "0A00 08~1A3A~6A67~6333~1305",
                                                   "6A60 68~5A3A~0A07~0333~5365",
                                                   "0A03 07~1A4A",  // opqr
                                                   "59~4A3A~0A08~0737~6665~6333~1304",
                                                   "2C25~2353 0A5A",
                                                   "0A06~0333~5365 6A63",
                                                   "0A336A",
                                                   "0A2349638A",  // stuvw
                                                   "0A63 6A03",
                                                   "0A33 6A21~2000",
                                                   "0A6A0363",
                                                   "4E~2E2B~2808~2825~2242",
                                                   "0E01",
                                                   "0E~2E2B~2848~2825~2202",  // xyz{|}
                                                   "07~1938~5769"};           // ~

constexpr float kBaseline = 3;
constexpr float kCapitalHeight = 10;
constexpr float kLetterGap = 2.6F;
constexpr float kStroke = 1.15F;
constexpr int kCurveSteps = 6;

float digit(char hexadecimal) {
  return static_cast<float>(hexadecimal <= '9' ? hexadecimal - '0' : hexadecimal - 'A' + 10);
}

// Calls `visit(from, to)` for each straight piece of a glyph.
void for_each_piece(std::string_view glyph, auto visit) {
  const auto take_point = [&] {
    const Vec2 point{digit(glyph[0]), digit(glyph[1])};
    glyph.remove_prefix(2);
    return point;
  };
  for (Vec2 pen = glyph.empty() ? Vec2{} : take_point(); !glyph.empty();) {
    const char mark = glyph.front();
    if (mark == ' ' || mark == '~') glyph.remove_prefix(1);
    const Vec2 start = std::exchange(pen, take_point());
    if (mark == ' ') continue;
    if (mark != '~') {
      visit(start, pen);
      continue;
    }
    const Vec2 control = std::exchange(pen, take_point());
    const auto at = [&](int step) {
      const float t = static_cast<float>(step) / kCurveSteps;
      return start * ((1 - t) * (1 - t)) + control * (2 * t * (1 - t)) + pen * (t * t);
    };
    for (int step = 0; step < kCurveSteps; ++step) visit(at(step), at(step + 1));
  }
}

// Calls `visit(glyph, left)` for each character, and returns the width of them all, on the glyphs' grid.
float lay_out(std::string_view text, float spacing, auto visit) {
  const float gap = kLetterGap * spacing;
  float left = 0;
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    const bool continues_character = (byte & 0xC0U) == 0x80U;
    if (continues_character) continue;
    const std::string_view glyph = kGlyphs[(byte >= ' ' && byte <= '~' ? byte : std::size_t{'?'}) - ' '];
    visit(glyph, left);
    float width = glyph.empty() ? 2 : 0;
    for_each_piece(glyph, [&](Vec2 from, Vec2 to) { width = std::max({width, from.x, to.x}); });
    left += width + gap;
  }
  return std::max(left - gap, 0.0F);
}

}  // namespace

void draw_text(const Canvas& canvas, std::string_view text, Vec2 baseline, float size, const Ink& ink,
               Lettering lettering) {
  const float unit = size / kCapitalHeight;
  lay_out(text, lettering.spacing, [&](std::string_view glyph, float left) {
    const auto on_canvas = [&](Vec2 point) { return baseline + Vec2{left + point.x, kBaseline - point.y} * unit; };
    for_each_piece(glyph, [&](Vec2 from, Vec2 to) {
      draw_line(canvas, on_canvas(from), on_canvas(to), kStroke * lettering.weight * unit, ink);
    });
  });
}

float text_width(std::string_view text, float size, Lettering lettering) {
  return lay_out(text, lettering.spacing, [](std::string_view, float) {}) * size / kCapitalHeight;
}

std::string_view take_line(std::string_view& text, float size, float width) {
  const std::string_view paragraph = text.substr(0, text.find('\n'));
  std::size_t fits = 0;
  std::size_t at_blank = 0;
  for (float used = 0; fits < paragraph.size(); ++fits) {
    if (paragraph[fits] == ' ') at_blank = fits;
    used += text_width(paragraph.substr(fits, 1), size) + kLetterGap * size / kCapitalHeight;
    if (used > width && fits > 0) break;
  }
  const bool breaks_word = fits < paragraph.size() && at_blank == 0;
  const std::string_view line = paragraph.substr(0, fits == paragraph.size() || breaks_word ? fits : at_blank);
  text.remove_prefix(std::min(line.size() + (breaks_word ? 0 : 1), text.size()));
  return line;
}

}  // namespace liminal
