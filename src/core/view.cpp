#include "core/view.hpp"

#include <numbers>

#include "core/sprites.hpp"

namespace liminal {
namespace {

// The heights that meet at an edge, in the eye's frame.
struct Profile {
  Heights near;
  Heights far;
  Heights opening;

  [[nodiscard]] float height_of(Anchor anchor) const {
    switch (anchor) {
      case Anchor::kFloor:
        return near.floor;
      case Anchor::kCeiling:
        return near.ceiling;
      case Anchor::kFarFloor:
        return far.floor;
      case Anchor::kFarCeiling:
        return far.ceiling;
      case Anchor::kOpeningFloor:
        return opening.floor;
      case Anchor::kOpeningCeiling:
        return opening.ceiling;
    }
    return 0;
  }
};

// An edge that is being turned into spans.
struct Boundary {
  const Wedge& wedge;
  const Exit& exit;
  const Room& room;
  Upright plane;
  Profile profile;
};

// The beam walk's visitor for the camera.
class SpanFinder {
 public:
  SpanFinder(const View& view, Columns strip, const ViewMemory& memory, Painter& painter)
      : scene_(view.scene),
        world_(view.scene.world),
        lens_(view.projection.lens),
        painter_(painter),
        window_(view.projection, strip, memory.rows, memory.nearness),
        planes_(strip, memory.rows.subspan(Window::rows_needed(strip.count())), painter),
        overlays_(view.scene, view.projection, memory.overlays, memory.overlay_rows, memory.pillar_columns) {}

  void close_to(const Region& region) { window_.close_to(region); }

  void enter(const Wedge& wedge) { overlays_.add_upright_things(wedge, window_); }

  void leave(const Wedge& wedge, const Exit& exit, auto pass) {
    // Fog hides what is far, but not the sky: outdoors the walk goes on to the wall that the sky ends at.
    const bool fogged = std::min(exit.left_end.y, exit.right_end.y) > world_.atmosphere.fog_distance &&
                        !is_sky(room_of(wedge.eye).ceiling);
    const bool is_seam = exit.edge.face == kNone && exit.beyond != nullptr && !fogged;
    const Water& water = room_of(wedge.eye).water;
    const bool is_wet = water.surface > scene_.heights_of(wedge.eye.cell).floor && water.surface < wedge.eye.z;
    if (is_seam && !world_.is_lit() && !is_wet) return pass(exit.columns);

    const Heights near = local_heights(scene_, wedge.eye);
    Boundary boundary{
        wedge, exit, room_of(wedge.eye), Upright::through(exit.left_end, exit.right_end), {near, near, near}};
    window_.stand_at(boundary.plane, exit.columns);
    if (is_wet) overlays_.add_water(wedge, water, window_);
    if (is_seam) {  // each cell has charts of its own
      take_ceiling(boundary);
      take_floor(boundary);
      window_.for_each_open_run(pass);
    } else if (fogged || exit.beyond == nullptr) {
      close(boundary, fogged || exit.given_up);
    } else if (look_through(boundary)) {
      window_.for_each_open_run(pass);
    }
  }

  void finish() {
    planes_.flush();
    overlays_.paint(painter_);
  }

 private:
  [[nodiscard]] const Room& room_of(const Pose& pose) const { return world_.rooms[world_.cells[pose.cell].room]; }
  [[nodiscard]] bool is_sky(Index flat) const { return world_.flats[flat].texture == kNone; }

  void close(const Boundary& boundary, bool in_fog) {
    take_ceiling(boundary);
    take_floor(boundary);
    if (in_fog) return painter_.fog(window_.rest(), boundary.plane);
    const Face& face = world_.faces[boundary.exit.edge.face];
    painter_.wall(wall_span(boundary, face.wall, window_.rest()));
    add_sheets(boundary);
  }

  // Paints what frames an opening. Returns whether anything can be seen beyond.
  bool look_through(Boundary& boundary) {
    const Exit& exit = boundary.exit;
    const Face& face = world_.faces[exit.edge.face];
    const Room& room = boundary.room;
    const Room& far_room = room_of(*exit.beyond);
    auto& [near, far, gap] = boundary.profile;
    far = local_heights(scene_, *exit.beyond);
    gap = opening(scene_, boundary.wedge.eye, *exit.beyond, exit.portal);
    const bool open = gap.ceiling > gap.floor;

    // A floor or ceiling that runs on unchanged is left for a later edge to take whole.
    const bool runs_on = open && !world_.is_lit() && exit.portal == nullptr && room.ambience == far_room.ambience;
    const bool same_ceiling = runs_on && room.ceiling == far_room.ceiling && near.ceiling == far.ceiling;
    const bool same_floor = runs_on && room.floor == far_room.floor && near.floor == far.floor;
    // Between two skies no wall hangs, and the farther one decides where the sky ends.
    const bool capped = exit.portal != nullptr && exit.portal->aperture.ceiling < kInfinity;
    const bool under_sky = is_sky(room.ceiling) && is_sky(far_room.ceiling) && !capped;
    if (under_sky) near.ceiling = far.ceiling;
    if (!same_ceiling) take_ceiling(boundary);
    if (!same_floor) take_floor(boundary);
    add_sheets(boundary);

    const auto paint = [&](const Skin& skin) {
      return [&](const Region& region) { painter_.wall(wall_span(boundary, skin, region)); };
    };
    if (const float lintel = std::max(boundary.wedge.eye.local_height(face.lintel), gap.ceiling); lintel < near.ceiling)
      window_.take_above(lintel, paint(face.wall));
    if (gap.ceiling < near.ceiling && !under_sky && face.upper.texture != kNone) {
      window_.take_above(gap.ceiling, paint(face.upper));
    }
    if (gap.floor > near.floor && face.lower.texture != kNone) window_.take_below(gap.floor, paint(face.lower));
    if (!open) {
      window_.take_above(-kInfinity, [&](const Region& region) { painter_.fog(region, boundary.plane); });
    }
    return open;
  }

  void add_sheets(const Boundary& boundary) {
    for_each_sheet(scene_, boundary.exit.edge.face, [&](const Face& face) { add_sheet(boundary, face); });
  }

  void add_sheet(const Boundary& boundary, const Face& face) {
    WallSpan span = wall_span(boundary, face.sheet, {});
    span.repeats_upwards = face.hanging == Hanging::kFilling;
    Heights extent = face.hanging == Hanging::kPicture ? boundary.profile.near : boundary.profile.opening;
    if (face.hanging != Hanging::kFilling) {
      extent = overlap(extent, {(span.origin.y - 1) / span.v_per_metre, span.origin.y / span.v_per_metre});
    }
    overlays_.add(span, extent, window_);
  }

  void take_ceiling(const Boundary& boundary) {
    const float height = boundary.profile.near.ceiling;
    if (height <= 0 && !is_sky(boundary.room.ceiling)) return;
    window_.take_above(height, [&](const Region& region) {
      paint_flat(boundary, boundary.room.ceiling, world_.cells[boundary.wedge.eye.cell].ceiling_chart, height, region);
      if (world_.is_lit() && height > 0) overlays_.add_panels(boundary.wedge, height, region);
    });
  }

  void take_floor(const Boundary& boundary) {
    const float height = boundary.profile.near.floor;
    if (height >= 0) return;
    window_.take_below(height, [&](const Region& region) {
      paint_flat(boundary, boundary.room.floor, world_.cells[boundary.wedge.eye.cell].floor_chart, height, region);
    });
  }

  void paint_flat(const Boundary& boundary, Index flat, Index chart, float height, const Region& region) {
    const Wedge& wedge = boundary.wedge;
    if (is_sky(flat)) return for_each_band(region.columns, [&](Columns band) { paint_sky(wedge, region.part(band)); });
    Plane plane = plane_of(world_.flats[flat], wedge.eye, height, {boundary.room.ambience, wedge.clarity});
    plane.texture = scene_.shown(plane.texture);
    if (chart != kNone) {
      const Chart& on = world_.charts[chart];
      plane.lighting.ambience = {};
      plane.chart = chart;
      plane.eye = wedge.eye;
      plane.on_chart = {(wedge.eye.position - on.origin) / on.spacing.x, wedge.eye.cell_vector({0, 1}) / on.spacing.x,
                        wedge.eye.cell_vector({1, 0}) / on.spacing.x};
    }
    planes_.add(plane, region);
  }

  // The sky goes round by angle. Within one band that is as good as linear, so it can be drawn as a wall.
  void paint_sky(const Wedge& wedge, const Region& region) {
    if (std::equal(region.top, region.top + region.columns.count(), region.bottom)) return;
    const Sky& sky = world_.atmosphere.sky;
    const float slope = lens_.slope(static_cast<float>(region.columns.left + region.columns.right) / 2);
    const float u = bearing(wedge.eye.cell_vector({slope, 1})) / 360 * sky.repeats;
    const float turns_per_slope =
        (wedge.eye.mirrored ? 0.5F : -0.5F) * std::numbers::inv_pi_v<float> / (1 + slope * slope);
    const float u_per_slope = turns_per_slope * sky.repeats;
    painter_.wall({.region = region,
                   .plane = Upright::through({-1, 1}, {1, 1}),
                   .texture = scene_.shown(sky.texture),
                   .origin = {u - u_per_slope * slope, sky.horizon},
                   .u_per_depth = {0, u_per_slope},
                   .v_per_metre = sky.v_per_slope,
                   .lighting = {.clarity = wedge.clarity},
                   .kind = WallSpan::Kind::kSky});
  }

  [[nodiscard]] WallSpan wall_span(const Boundary& boundary, const Skin& skin, const Region& region) const {
    const Pose& eye = boundary.wedge.eye;
    const Exit& exit = boundary.exit;
    const Vec2 along = eye.mirrored ? -boundary.plane.along : boundary.plane.along;
    const Vec2 start = eye.mirrored ? exit.left_end : exit.right_end;
    const Vec2 per_metre = skin.per_metre * eye.scale;
    const float along_at_eye = exit.edge.along - dot(start, along) * eye.scale;
    const float u = skin.offset.x + along_at_eye * skin.per_metre.x;
    WallSpan span{.region = region,
                  .plane = boundary.plane,
                  .texture = scene_.shown(skin.texture),
                  .origin = {u - std::floor(u), skin.offset.y + boundary.profile.height_of(skin.anchor) * per_metre.y},
                  .u_per_depth = {along.y * per_metre.x, along.x * per_metre.x},
                  .v_per_metre = per_metre.y,
                  .lighting = {boundary.room.ambience, boundary.wedge.clarity},
                  .eye = eye};
    span.lighting.ambience.brightness += world_.faces[exit.edge.face].extra_brightness;
    if (exit.edge.chart != kNone)
      span.use_chart(world_, exit.edge.chart, {along_at_eye, eye.z}, {1 / skin.per_metre.x, -1 / skin.per_metre.y});
    return span;
  }

  const Scene& scene_;
  const World& world_;
  Lens lens_;
  Painter& painter_;
  Window window_;
  PlaneCollector planes_;
  Overlays overlays_;
};

}  // namespace

View::View(const Scene& seen, const Camera& camera, int width, int height)
    : scene(seen), eye(nudged_inside(seen.world, camera.eye)), projection(Projection::of(camera, width, height)) {}

Plane plane_of(const Flat& flat, const Pose& eye, float height, const Lighting& lighting) {
  const auto on_texture = [&](Vec2 v) { return Vec2{dot(v, flat.u_axis), dot(v, flat.v_axis)}; };
  const Vec2 origin = flat.offset + on_texture(eye.position);
  return {.texture = flat.texture,
          .height = height,
          .on_texture = {{origin.x - std::floor(origin.x), origin.y - std::floor(origin.y)},
                         on_texture(eye.cell_vector({0, 1})),
                         on_texture(eye.cell_vector({1, 0}))},
          .lighting = lighting};
}

void find_spans(const View& view, Columns strip, const ViewMemory& memory, Painter& painter) {
  SpanFinder finder(view, strip, memory, painter);
  BeamWalk(view.scene, Traveller::kSight, view.projection.lens, memory.wedges)
      .run(view.eye, strip, view.budget, finder);
  finder.finish();
}

View upside_down(const View& view) {
  constexpr int kBudget = 600;  // there is a walk for each piece of water
  View flipped = view;
  flipped.projection.horizon = static_cast<float>(view.projection.height) - view.projection.horizon;
  flipped.budget = kBudget;
  flipped.blur = 4;
  return flipped;
}

void find_reflection(const View& view, const WaterSpan& water, const Region& region, Columns strip,
                     const ViewMemory& memory, Painter& painter) {
  SpanFinder finder(view, strip, memory, painter);
  finder.close_to(region);
  BeamWalk(view.scene, Traveller::kSight, view.projection.lens, memory.wedges)
      .run(water.mirrored_eye, region.columns, view.budget, finder);
  finder.finish();
}

}  // namespace liminal
