// Smooth lines, boxes and lettering on a canvas. Positions are pixels from the top left.
#pragma once

#include <string_view>

#include "liminal/image.hpp"

namespace liminal {

struct Ink {
  Colour colour{1, 1, 1};
  float opacity = 1;
};

/// Lays ink over a pixel, as far as `coverage` says.
void stain(Pixel& pixel, const Ink& ink, float coverage);

void draw_line(const Canvas& canvas, Vec2 from, Vec2 to, float thickness, const Ink& ink);
void draw_disc(const Canvas& canvas, Vec2 centre, float radius, Colour colour);
void draw_box(const Canvas& canvas, Vec2 top_left, Vec2 size, const Ink& ink);

struct Lettering {
  float weight = 1;   ///< times the usual stroke
  float spacing = 1;  ///< times the usual gap between letters
};

/// Draws one line of text whose capitals are `size` high, from the left end of its baseline.
/// The lettering covers printable ASCII; anything else is a question mark.
void draw_text(const Canvas& canvas, std::string_view text, Vec2 baseline, float size, const Ink& ink,
               Lettering lettering = {});
float text_width(std::string_view text, float size, Lettering lettering = {});

/// Takes as much off the front of a text as fits in a width, up to a line end and if possible at a blank.
std::string_view take_line(std::string_view& text, float size, float width);

}  // namespace liminal
