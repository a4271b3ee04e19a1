// A level from above, with the light that falls on each pixel of its floors.
#pragma once

#include "draw/live_light.hpp"
#include "level/spread.hpp"

namespace liminal::lab {

/// Where the sheet of zones lies on a canvas.
struct Viewport {
  Vec2 top_left;  ///< on the sheet
  float pixels_per_metre = 1;

  [[nodiscard]] Vec2 on_canvas(Vec2 point) const {
    return Vec2{point.x - top_left.x, top_left.y - point.y} * pixels_per_metre;
  }
  [[nodiscard]] Vec2 on_sheet(Vec2 pixel) const { return top_left + Vec2{pixel.x, -pixel.y} / pixels_per_metre; }
};

/// All that one picture is drawn from.
struct Outlook {
  const Plan& plan;
  const Level& level;
  const Spread& spread;
  Scene scene;
  Viewport viewport;

  [[nodiscard]] Vec2 on_canvas(Index cell, Vec2 point) const {
    return viewport.on_canvas(point + spread.shifts[level.zone_of(cell)]);
  }
};

class Field {
 public:
  explicit Field(int threads);

  /// Writes every pixel. Without `shines`, floors get only their ambient light.
  void draw(const Outlook& outlook, const Canvas& canvas, bool shines);

 private:
  static constexpr int kBandRows = 32;

  /// A cell that is on the canvas.
  struct Shown {
    Index cell;
    Pose pixels;  ///< whose local x and y are the canvas's
    float top;
    float bottom;
  };
  /// The pixels of one cell in one band.
  struct Footprint {
    std::array<Columns, kBandRows> rows;
    Columns all;
  };
  struct Desk {
    Exposure for_band;
    Exposure for_stretch;
    LightDesk light;
  };

  void trace(const Scene& scene, std::size_t lights);
  void find_cells(const Outlook& outlook, const Canvas& canvas);
  void draw_band(const Scene& scene, const Canvas& canvas, int top, Desk& desk) const;
  void draw_cell(const Scene& scene, const Canvas& canvas, const Shown& shown, int top, Desk& desk) const;
  static Footprint footprint_of(const Scene& scene, const Canvas& canvas, const Shown& shown, int top);

  Workers workers_;
  std::vector<Desk> desks_;
  std::vector<Beam> beams_;
  Arrivals arrivals_;
  std::vector<Shown> shown_;
};

}  // namespace liminal::lab
