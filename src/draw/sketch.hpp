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

/// Draws one line of text whose capitals are `size` high, from the left end of its baseline.
/// The lettering covers printable ASCII; anything else is a question mark.
void draw_text(const Canvas& canvas, std::string_view text, Vec2 baseline, float size, const Ink& ink);
float text_width(std::string_view text, float size);

}  // namespace liminal
