#pragma once

#include <map>

#include "level/polygons.hpp"

namespace liminal::tiled {

/// Says whether any of many outlines holds a point, without trying them all. The outlines must outlive it.
class FloorIndex {
 public:
  void add(std::span<const Point> outline) {
    const auto [west, east] = std::ranges::minmax(outline, {}, &Point::x);
    const auto [south, north] = std::ranges::minmax(outline, {}, &Point::y);
    if (std::max(east.x - west.x, north.y - south.y) > kSquare) return large_.push_back(outline);
    small_.emplace(square_of({west.x, south.y}), outline);
  }

  [[nodiscard]] bool holds(Point point) const {
    const auto encloses = [&](std::span<const Point> outline) {
      bool inside = false;
      for (Point last = outline.back(); const Point next : outline) {
        inside = inside != passes_east_of(point, last, next);
        last = next;
      }
      return inside;
    };
    for (const Point back : {Point{0, 0}, {1, 0}, {0, 1}, {1, 1}}) {
      const auto [first, end] = small_.equal_range(square_of(point) - back);
      if (std::any_of(first, end, [&](const auto& entry) { return encloses(entry.second); })) return true;
    }
    return std::ranges::any_of(large_, encloses);
  }

 private:
  static constexpr double kSquare = 32;  // metres

  static Point square_of(Point point) { return {std::floor(point.x / kSquare), std::floor(point.y / kSquare)}; }

  std::multimap<Point, std::span<const Point>> small_;  // by the square of their south-west corner
  std::vector<std::span<const Point>> large_;
};

}  // namespace liminal::tiled
