#include "core/overlays.hpp"

#include <algorithm>
#include <tuple>

namespace liminal {
namespace {

constexpr float kNearestSprite = 0.02F;

}  // namespace

void Overlays::add(WallSpan span, Heights between, const Window& window) {
  const Columns columns = window.rest().columns;
  const auto count = static_cast<std::size_t>(columns.count());
  if (between.ceiling <= between.floor || spans_.spare() == 0 || rows_.spare() < 2 * count) return;
  const std::span<Row> rows = rows_.grow(2 * count);
  span.region = {columns, rows.data(), rows.data() + count};
  window.find_rows(between.ceiling, rows.data());
  window.find_rows(between.floor, rows.data() + count);
  if (std::ranges::equal(rows.first(count), rows.last(count))) {
    rows_.shrink(rows.size());
  } else {
    spans_.push(span);
  }
}

void Overlays::add_sprites(const Scene& scene, const Lens& lens, const Wedge& wedge, Window& window) {
  const World& world = scene.world;
  const Pose& eye = wedge.eye;
  const std::size_t first_new = spans_.size();
  for (const Sprite& sprite : world.cells[eye.cell].sprites.of(world.sprites)) {
    const Vec2 centre = eye.local_point(sprite.pose.position);
    if (centre.y < kNearestSprite) continue;
    const Thing& thing = world.things[sprite.thing];
    const Vec2 size = thing.size * (sprite.pose.scale / eye.scale);
    const float width = sprite.pose.mirrored == eye.mirrored ? size.x : -size.x;
    const float u_zero = centre.x - thing.pivot * width;
    const Vec2 left_end{std::min(u_zero, u_zero + width), centre.y};
    const Vec2 right_end{std::max(u_zero, u_zero + width), centre.y};
    Columns columns{lens.column_after(left_end, wedge.columns.left, wedge.columns.right),
                    lens.column_after(right_end, wedge.columns.left, wedge.columns.right)};
    if (columns.count() <= 0) continue;
    const auto [cell_left, cell_right] = extent_at_depth(world.edges_of(eye.cell), eye, centre.y);
    columns = {lens.column_after({cell_left, centre.y}, columns.left, columns.right),
               lens.column_after({cell_right, centre.y}, columns.left, columns.right)};
    if (columns.count() <= 0) continue;

    const Heights home = scene.state.heights[thing.room];
    const float base = thing.hangs ? home.ceiling - thing.elevation - thing.size.y : home.floor + thing.elevation;
    const float foot = eye.local_height(sprite.pose.z + base * sprite.pose.scale);
    const WallSpan span{.plane = Upright::through(left_end, right_end),
                        .texture = thing.texture,
                        .origin = {-u_zero / width, (foot + size.y) / size.y},
                        .u_per_depth = {0, 1 / width},
                        .v_per_metre = 1 / size.y,
                        .lighting = {thing.glows ? Ambience{} : world.rooms[thing.room].ambience, wedge.clarity},
                        .kind = WallSpan::Kind::kSprite};
    window.stand_at(span.plane, columns);
    add(span, overlap({foot, foot + size.y}, local_heights(scene, eye)), window);
  }
  // Ties go by the order of adding, which is the same in every strip.
  std::ranges::sort(spans_.items().subspan(first_new), {},
                    [](const WallSpan& span) { return std::tuple(-span.plane.nearest, span.region.top); });
}

void Overlays::paint(Painter& painter) {
  while (!spans_.empty()) painter.overlay(spans_.pop());
  rows_.clear();
}

}  // namespace liminal
