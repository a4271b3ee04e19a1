#include "game/lab/marks.hpp"

#include "core/sprites.hpp"
#include "draw/sketch.hpp"

namespace liminal::lab {
namespace {

constexpr Colour kWhite{1, 1, 1};
constexpr Ink kStep{kWhite, 0.18F};
constexpr Ink kMirror{{0.62F, 0.78F, 0.92F}};

// Draws a ray cell by cell as it travels.
class RayPen final : public Gatekeeper {
 public:
  RayPen(const Outlook& outlook, const Canvas& canvas, Vec2 move, const Ink& ink)
      : outlook_(outlook), canvas_(canvas), move_(move), ink_(ink), gate_(outlook.scene) {}

  bool admits(const Threshold& threshold) override {
    return draw_to(threshold.near, threshold.share) && gate_.admits(threshold);
  }

  // `source` is the ray's start in the coordinates of the cell being drawn. Returns false if a circle is in the way.
  bool draw_to(const Pose& source, float share) {
    float end = share;
    for_each_pillar(outlook_.scene, source, [&](Index, Vec2 centre, float radius) {
      const float aside = cross(normalized(move_), centre);
      if (std::abs(aside) >= radius) return;
      const float middle = dot(move_, centre) / dot(move_, move_);
      const float half = std::sqrt(radius * radius - aside * aside) / length(move_);
      if (middle + half > drawn_) end = std::min(end, std::max(middle - half, drawn_));
    });
    const auto at = [&](float part) { return outlook_.on_canvas(source.cell, source.cell_point(move_ * part)); };
    if (end > drawn_) draw_line(canvas_, at(drawn_), at(end), 1, ink_);
    drawn_ = end;
    return end == share;
  }

 private:
  const Outlook& outlook_;
  const Canvas& canvas_;
  Vec2 move_;
  Ink ink_;
  GapGate gate_;
  float drawn_ = 0;
};

// The colour as displayed, at full brightness.
Colour hue_of(const Light& light) {
  const auto [r, g, b] = light.colour;
  const float most = std::max({r, g, b, 1e-9F});
  return {std::sqrt(r / most), std::sqrt(g / most), std::sqrt(b / most)};
}

Colour tint_of(const Outlook& outlook, Index material) { return outlook.plan.materials[material].recipe.tint; }

void draw_edge(const Outlook& outlook, const Canvas& canvas, Index cell, const Edge& edge, Vec2 end) {
  const World& world = outlook.scene.world;
  const float pen = std::clamp(outlook.viewport.pixels_per_metre / 24, 1.0F, 4.0F);
  const Vec2 from = outlook.on_canvas(cell, edge.start);
  const Vec2 to = outlook.on_canvas(cell, end);
  const Index side = world.faces[edge.face].side;
  if (const Index portal = side == kNone ? kNone : outlook.scene.state.portals[side]; portal != kNone) {
    const Index far = world.portals[portal].to;
    const Vec2 inwards = -left_of(normalized(to - from)) * (pen / 2);
    draw_line(canvas, from + inwards, to + inwards, pen + 1, far == side ? kMirror : Ink{portal_colour(side, far)});
  } else if (edge.beyond == kNone) {
    draw_line(canvas, from, to, pen, {tint_of(outlook, world.faces[edge.face].wall.texture) * 0.9F});
  } else if (edge.beyond < cell) {
    draw_line(canvas, from, to, 1, kStep);
  }
}

}  // namespace

float disc_of(const Light& light, const Viewport& viewport) {
  return std::max(light.radius * viewport.pixels_per_metre, std::clamp(viewport.pixels_per_metre / 12, 2.0F, 6.0F));
}

void draw_rays(const Outlook& outlook, const Canvas& canvas, int count) {
  for (const Light& light : outlook.scene.state.lights) {
    for (int i = 0; light.level > 0 && i < count; ++i) {
      const Vec2 move = direction(360 * static_cast<float>(i) / static_cast<float>(count)) * light.reach;
      RayPen pen(outlook, canvas, move, {hue_of(light), 0.85F});
      Pose end = nudged_inside(outlook.scene.world, light.pose);
      if (travel(outlook.scene, end, move, Traveller::kLight, pen) < 1) continue;
      end.position = end.cell_point(-move);
      pen.draw_to(end, 1);
    }
  }
}

void draw_marks(const Outlook& outlook, const Canvas& canvas) {
  const Scene& scene = outlook.scene;
  for (Index cell = 0; cell < scene.world.cells.size(); ++cell) {
    const auto edges = scene.world.edges_of(cell);
    for (std::size_t i = 0; i < edges.size(); ++i) {
      if (edges[i].face != kNone) draw_edge(outlook, canvas, cell, edges[i], edges[(i + 1) % edges.size()].start);
    }
    for_each_pillar(scene, {cell}, [&](Index thing, Vec2 centre, float radius) {
      const Thing& pillar = scene.world.things[thing];
      if ((pillar.prop == kNone ? pillar.cell : scene.state.props[pillar.prop].cell) != cell) return;
      draw_disc(canvas, outlook.on_canvas(cell, centre), radius * outlook.viewport.pixels_per_metre,
                tint_of(outlook, pillar.texture));
    });
  }
  for (const Light& light : scene.state.lights) {
    if (light.level == 0) continue;
    draw_disc(canvas, outlook.on_canvas(light.pose.cell, light.pose.position), disc_of(light, outlook.viewport),
              kWhite);
  }
}

}  // namespace liminal::lab
