#pragma once

#include <span>
#include <variant>

#include "core/bounded_vector.hpp"
#include "core/window.hpp"

namespace liminal {

using Overlay = std::variant<WallSpan, PanelSpan, WaterSpan>;

/// Things and see-through sheets, kept as the walk meets them and painted in reverse once the rest is done.
/// When the memory is full the farthest are left out.
class Overlays {
 public:
  Overlays(const Scene& scene, const Projection& projection, std::span<Overlay> spans, std::span<Row> rows,
           std::span<float> pillar_columns)
      : scene_(scene), projection_(projection), spans_(spans), rows_(rows), pillar_columns_(pillar_columns) {}

  /// Keeps the part of `span` that lies between two heights and can be seen through the window where it stands.
  void add(WallSpan span, Heights between, const Window& window);

  /// Keeps the parts of pictures and pillars that stand inside the wedge's cell.
  void add_upright_things(const Wedge& wedge, Window& window);

  /// Keeps the parts of panels that lie on a piece of the wedge's ceiling.
  void add_panels(const Wedge& wedge, float height, const Region& ceiling);

  /// Keeps the water that lies between the last edge and the one at which the window stands.
  void add_water(const Wedge& wedge, const Water& water, Window& window);

  void paint(Painter& painter);

 private:
  void add_picture(const Wedge& wedge, const Sprite& sprite, const Thing& thing, Window& window);
  void add_pillar(const Wedge& wedge, const Sprite& sprite, const Thing& thing, Window& window);
  [[nodiscard]] Lighting lighting_of(const Wedge& wedge, const Thing& thing) const;
  /// Things are cut off at the water, where their reflections begin.
  [[nodiscard]] Heights dry_part(const Pose& eye) const;
  /// Null if the memory is full.
  Row* take_rows(Columns columns);

  const Scene& scene_;
  const Projection& projection_;
  BoundedVector<Overlay> spans_;
  BoundedVector<Row> rows_;
  BoundedVector<float> pillar_columns_;
};

}  // namespace liminal
