#pragma once

#include <span>

#include "core/bounded_vector.hpp"
#include "core/window.hpp"

namespace liminal {

/// Sprites and see-through sheets, kept as the walk meets them and painted in reverse once the rest is done.
/// When the memory is full the farthest are left out.
class Overlays {
 public:
  Overlays(std::span<WallSpan> spans, std::span<Row> rows) : spans_(spans), rows_(rows) {}

  /// Keeps the part of `span` that lies between two heights and can be seen through the window where it stands.
  void add(WallSpan span, Heights between, const Window& window);

  /// Keeps the parts of sprites that stand inside the wedge's cell.
  void add_sprites(const Scene& scene, const Lens& lens, const Wedge& wedge, Window& window);

  void paint(Painter& painter);

 private:
  BoundedVector<WallSpan> spans_;
  BoundedVector<Row> rows_;
};

}  // namespace liminal
