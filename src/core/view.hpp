// Visibility: from a camera to spans, one strip of columns at a time.
#pragma once

#include <span>

#include "core/overlays.hpp"
#include "core/plane_collector.hpp"
#include "core/spans.hpp"
#include "core/window.hpp"

namespace liminal {

/// Working memory for one strip at a time, from the host.
struct ViewMemory {
  static constexpr std::size_t wedges_needed(int strip_width) { return 3 * static_cast<std::size_t>(strip_width); }
  static constexpr std::size_t rows_needed(int strip_width, int height) {
    return Window::rows_needed(strip_width) + PlaneCollector::rows_needed(strip_width, height);
  }

  std::span<Wedge> wedges;
  std::span<Row> rows;
  std::span<float> nearness;  ///< one for each column
  std::span<Overlay> overlays;
  std::span<Row> overlay_rows;      ///< two for each column of each overlay
  std::span<float> pillar_columns;  ///< two for each column of each pillar
};

/// What all strips of a frame share.
struct View {
  View(const Scene& seen, const Camera& camera, int width, int height);

  Scene scene;
  Pose eye;
  Projection projection;
  float blur = 1;       ///< how many times coarser than usual textures are, which is quicker
  int budget = 24'000;  ///< cells that one strip may visit before it has faded into fog
};

/// The plane of a room's floor or ceiling, as the eye sees it.
Plane plane_of(const Flat& flat, const Pose& eye, float height, const Lighting& lighting);

/// Gives the painter spans that cover the strip.
void find_spans(const View& view, Columns strip, const ViewMemory& memory, Painter& painter);

/// The view in still water: the same with its rows in reverse, once the eye is put under the surface.
View upside_down(const View& view);

/// Gives the painter spans that cover a region of an upside-down view, for rays that come up through some water.
void find_reflection(const View& view, const WaterSpan& water, const Region& region, Columns strip,
                     const ViewMemory& memory, Painter& painter);

}  // namespace liminal
