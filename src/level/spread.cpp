#include "level/spread.hpp"

namespace liminal {

Spread::Spread(const Level& level) {
  float area = 0;
  float widest = 0;
  for (const Zone& zone : level.zones) {
    Zone::Box& box = boxes.emplace_back();
    for (const Cell& cell : zone.cells.of(level.world.cells)) {
      for (const Edge& edge : cell.edges.of(level.world.edges)) box.take_in(edge.start);
    }
    if (zone.cells.count == 0) box = {{}, {}};
    area += (box.high.x - box.low.x) * (box.high.y - box.low.y);
    widest = std::max(widest, box.high.x - box.low.x);
  }
  // Rows of zones, as wide as makes the sheet about the shape of a screen.
  const float gap = 2 + std::sqrt(area) / 25;
  const float row_width = std::max(widest, 1.7F * std::sqrt(area));
  const float left = boxes.front().low.x;
  Vec2 top_left{left, boxes.front().high.y};
  for (Zone::Box& box : boxes) {
    if (top_left.x > left && top_left.x + box.high.x - box.low.x > left + row_width)
      top_left = {left, whole.low.y - gap};
    const Vec2 shift = shifts.emplace_back(top_left - Vec2{box.low.x, box.high.y});
    box = {box.low + shift, box.high + shift};
    whole.take_in(box.low);
    whole.take_in(box.high);
    top_left.x = box.high.x + gap;
  }
}

Colour portal_colour(Index side, Index other) {
  constexpr float kGoldenAngle = 137.508F;
  const float hue = 200 + kGoldenAngle * static_cast<float>(std::min(side, other) % 1024);
  const auto channel = [&](float peak) { return 0.58F + 0.42F * direction(hue - peak).x; };
  return {channel(0), channel(120), channel(240)};
}

}  // namespace liminal
