#include "core/overlays.hpp"

#include <algorithm>
#include <tuple>

#include "core/sprites.hpp"

namespace liminal {
namespace {

constexpr float kNearest = 0.02F;

// The columns whose rays can meet a circle in the eye's frame.
Columns columns_of_circle(const Lens& lens, Vec2 centre, float radius, Columns within) {
  const float tangent_squared = dot(centre, centre) - radius * radius;
  if (tangent_squared <= 0) return within;
  const Vec2 left = rotated(centre, {std::sqrt(tangent_squared), radius});
  const Vec2 right = rotated(centre, {std::sqrt(tangent_squared), -radius});
  if (left.y <= 0 && right.y <= 0) return {};
  return {left.y > 0 ? lens.column_after(left, within.left, within.right) : within.left,
          right.y > 0 ? lens.column_after(right, within.left, within.right) : within.right};
}

// With a little to spare, so that a pillar standing on an edge has no crack down it.
bool is_inside(std::span<const Edge> edges, Vec2 point) {
  Vec2 start = edges.back().start;
  for (const Edge& next : edges) {
    const Vec2 along = next.start - start;
    if (cross(along, point - start) < -5e-4F * (std::abs(along.x) + std::abs(along.y))) return false;
    start = next.start;
  }
  return true;
}

}  // namespace

Row* Overlays::take_rows(Columns columns) {
  const auto count = 2 * static_cast<std::size_t>(columns.count());
  return spans_.spare() > 0 && rows_.spare() >= count ? rows_.grow(count).data() : nullptr;
}

void Overlays::add(WallSpan span, Heights between, const Window& window) {
  const Columns columns = window.rest().columns;
  Row* const top = between.ceiling > between.floor ? take_rows(columns) : nullptr;
  if (top == nullptr) return;
  Row* const bottom = top + columns.count();
  span.region = {columns, top, bottom};
  window.find_rows(between.ceiling, top);
  window.find_rows(between.floor, bottom);
  if (std::equal(top, bottom, bottom)) {
    rows_.shrink(2 * static_cast<std::size_t>(columns.count()));
  } else {
    spans_.push(span);
  }
}

Lighting Overlays::lighting_of(const Wedge& wedge, const Thing& thing) const {
  const Index room = scene_.world.cells[thing.cell != kNone ? thing.cell : wedge.eye.cell].room;
  const Ambience& ambience = scene_.world.rooms[room].ambience;
  if (!thing.glows) return {ambience, wedge.clarity};
  const float level = thing.light == kNone ? 1 : std::sqrt(scene_.state.lights[thing.light].level);
  return {{std::min(std::max(level, 0.1F + ambience.brightness), 1.0F)}, wedge.clarity};
}

Heights Overlays::dry_part(const Pose& eye) const {
  const float surface = scene_.world.rooms[scene_.world.cells[eye.cell].room].water.surface;
  return overlap(local_heights(scene_, eye), {eye.local_height(surface), kInfinity});
}

void Overlays::add_water(const Wedge& wedge, const Water& water, Window& window) {
  const Columns columns = window.rest().columns;
  Row* const top = take_rows(columns);
  if (top == nullptr) return;
  Row* const bottom = top + columns.count();
  window.find_water(wedge.eye.local_height(water.surface), top, bottom);
  if (std::equal(top, bottom, bottom)) return rows_.shrink(2 * static_cast<std::size_t>(columns.count()));
  Pose below = wedge.eye;
  below.z = 2 * water.surface - below.z;
  spans_.push(WaterSpan{{columns, top, bottom}, below, water.tint, wedge.clarity});
}

void Overlays::add_upright_things(const Wedge& wedge, Window& window) {
  const std::size_t first_new = spans_.size();
  for_each_sprite(scene_, wedge.eye.cell, [&](const Sprite& sprite, const Thing& thing) {
    if (thing.shape == Shape::kPicture) add_picture(wedge, sprite, thing, window);
    if (thing.shape == Shape::kPillar) add_pillar(wedge, sprite, thing, window);
  });
  // Ties go by the order of adding, which is the same in every strip.
  std::ranges::sort(spans_.items().subspan(first_new), {}, [](const Overlay& overlay) {
    const WallSpan& span = *std::get_if<WallSpan>(&overlay);
    return std::tuple(-span.plane.nearest, span.region.top);
  });
}

void Overlays::add_picture(const Wedge& wedge, const Sprite& sprite, const Thing& thing, Window& window) {
  const Lens& lens = projection_.lens;
  const Pose& eye = wedge.eye;
  const Vec2 centre = eye.local_point(sprite.pose.position);
  if (centre.y < kNearest) return;
  const Vec2 size = thing.size * (sprite.pose.scale / eye.scale);
  const float width = sprite.pose.mirrored == eye.mirrored ? size.x : -size.x;
  const float u_zero = centre.x - thing.pivot * width;
  const Vec2 left_end{std::min(u_zero, u_zero + width), centre.y};
  const Vec2 right_end{std::max(u_zero, u_zero + width), centre.y};
  Columns columns{lens.column_after(left_end, wedge.columns.left, wedge.columns.right),
                  lens.column_after(right_end, wedge.columns.left, wedge.columns.right)};
  if (columns.count() <= 0) return;
  const auto [cell_left, cell_right] = extent_at_depth(scene_.world.edges_of(eye.cell), eye, centre.y);
  columns = {lens.column_after({cell_left, centre.y}, columns.left, columns.right),
             lens.column_after({cell_right, centre.y}, columns.left, columns.right)};
  if (columns.count() <= 0) return;

  const float foot = eye.local_height(sprite.pose.z + scene_.foot_of(thing) * sprite.pose.scale);
  WallSpan span{.plane = Upright::through(left_end, right_end),
                .texture = scene_.shown(thing.texture),
                .origin = {-u_zero / width, (foot + size.y) / size.y},
                .u_per_depth = {0, 1 / width},
                .v_per_metre = 1 / size.y,
                .lighting = lighting_of(wedge, thing),
                .kind = WallSpan::Kind::kSprite,
                .eye = eye};
  if (thing.chart != kNone) span.use_chart(scene_.world, thing.chart, {0, -foot / size.y}, {0, -1});
  window.stand_at(span.plane, columns);
  add(span, overlap({foot, foot + size.y}, dry_part(eye)), window);
}

void Overlays::add_pillar(const Wedge& wedge, const Sprite& sprite, const Thing& thing, Window& window) {
  const Pose& eye = wedge.eye;
  const Vec2 centre = eye.local_point(sprite.pose.position);
  const Vec2 size = thing.size * (sprite.pose.scale / eye.scale);
  const float radius = size.x / 2;
  const Columns columns = columns_of_circle(projection_.lens, centre, radius, wedge.columns);
  const auto count = static_cast<std::size_t>(std::max(columns.count(), 0));
  if (count == 0 || pillar_columns_.spare() < 2 * count) return;

  // A column's depth is zero where the surface is in another cell.
  const std::span<float> depths = pillar_columns_.grow(count);
  const std::span<float> us = pillar_columns_.grow(count);
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2 ray{projection_.lens.ray_slope(columns.left + static_cast<int>(i)), 1};
    const float aside = cross(ray, centre);
    const float depth =
        (dot(ray, centre) - std::sqrt(std::max(radius * radius * dot(ray, ray) - aside * aside, 0.0F))) / dot(ray, ray);
    const Vec2 point = eye.cell_point(ray * depth);
    depths[i] = depth > kNearest && is_inside(scene_.world.edges_of(eye.cell), point) ? depth : 0;
    us[i] = (bearing(sprite.pose.local_point(point)) / 360 + 0.5F) * thing.repeats;
  }

  const Heights room = local_heights(scene_, eye);
  WallSpan span{.plane = {.nearest = 1 / std::max(centre.y, kNearest), .distance = radius, .along = centre},
                .texture = scene_.shown(thing.texture),
                .origin = {0, 1 + room.floor / size.y},
                .v_per_metre = 1 / size.y,
                .lighting = lighting_of(wedge, thing),
                .kind = WallSpan::Kind::kPillar,
                .eye = eye};
  const float height = std::max(room.ceiling - room.floor, kNearest);
  if (thing.chart != kNone)
    span.use_chart(scene_.world, thing.chart, {0, -room.floor / height}, {1 / thing.repeats, -size.y / height});
  const auto runs_on = [&](std::size_t first, std::size_t i) {
    const bool same_way = (depths[i] > depths[i - 1]) == (depths[first + 1] > depths[first]);
    return depths[i] > 0 && same_way && std::abs(us[i] - us[i - 1]) < thing.repeats / 2;
  };
  for (std::size_t first = 0, end = 1; first < count; first = end++) {
    if (depths[first] == 0) continue;
    while (end < count && runs_on(first, end)) ++end;
    span.depths = &depths[first];
    span.us = &us[first];
    window.stand_at(depths.subspan(first, end - first),
                    {columns.left + static_cast<int>(first), columns.left + static_cast<int>(end)});
    add(span, dry_part(eye), window);
  }
}

void Overlays::add_panels(const Wedge& wedge, float height, const Region& ceiling) {
  const Pose& eye = wedge.eye;
  const auto row_at = [&](float depth) {
    const float row = projection_.horizon - height * projection_.lens.focal / std::max(depth, kNearest);
    return static_cast<Row>(std::clamp(row, -2.0F, static_cast<float>(projection_.height)));
  };
  for_each_sprite(scene_, eye.cell, [&](const Sprite& sprite, const Thing& thing) {
    if (thing.shape != Shape::kPanel) return;
    const Vec2 centre = eye.local_point(sprite.pose.position);
    const Patch halo{centre, eye.local_vector(sprite.pose.cell_vector({thing.size.x / 2 + PanelSpan::kHalo, 0})),
                     eye.local_vector(sprite.pose.cell_vector({0, thing.size.y / 2 + PanelSpan::kHalo}))};
    const Columns columns =
        columns_of_circle(projection_.lens, centre, length(halo.first + halo.second), ceiling.columns);
    Row* const top = columns.count() > 0 ? take_rows(columns) : nullptr;
    if (top == nullptr) return;
    Row* const bottom = top + columns.count();
    const Region seen = ceiling.part(columns);
    const Row highest = row_at(centre.y - halo.spread({0, 1}));
    const auto lowest = static_cast<Row>(row_at(centre.y + halo.spread({0, 1})) + 2);
    std::transform(seen.top, seen.top + columns.count(), top, [&](Row row) { return std::max(row, highest); });
    std::transform(seen.bottom, seen.bottom + columns.count(), bottom, [&](Row row) { return std::min(row, lowest); });

    const Light& light = scene_.state.lights[thing.light];
    const Colour hue = light.colour * (1 / std::max({light.colour.r, light.colour.g, light.colour.b, 1e-9F}));
    spans_.push(
        PanelSpan{.region = {columns, top, bottom},
                  .height = height,
                  .on_panel = {sprite.pose.local_point(eye.position), sprite.pose.local_vector(eye.cell_vector({0, 1})),
                               sprite.pose.local_vector(eye.cell_vector({1, 0}))},
                  .half_size = thing.size / 2,
                  .colour = {std::sqrt(hue.r), std::sqrt(hue.g), std::sqrt(hue.b)},
                  .glow = hue == Colour{} ? 0 : std::sqrt(light.level),
                  .clarity = wedge.clarity});
  });
}

void Overlays::paint(Painter& painter) {
  for (; !spans_.empty(); spans_.shrink(1)) {
    if (const auto* upright = std::get_if<WallSpan>(&spans_.back())) painter.overlay(*upright);
    if (const auto* panel = std::get_if<PanelSpan>(&spans_.back())) painter.panel(*panel);
    if (const auto* water = std::get_if<WaterSpan>(&spans_.back())) painter.water(*water);
  }
}

}  // namespace liminal
