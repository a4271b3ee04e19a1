#include "game/overhead.hpp"

#include <bit>

#include "core/view.hpp"
#include "game/inks.hpp"

namespace liminal {
namespace {

constexpr Pixel kPaper = 0xFF111316;
constexpr Ink kStep{{0, 0, 0}, 0.35F};
constexpr Ink kPortal{{0.2F, 0.85F, 1}};
constexpr Ink kViewer{{1, 0.45F, 0.2F}};
constexpr int kBudget = 20'000;

// The beam walk's visitor. It goes over the scene twice, so that no floor is painted over a line.
struct Surveyor {
  const Scene& scene;
  const Canvas& canvas;
  Lens lens;
  Vec2 eye;  // on the canvas
  float pixels_per_metre;
  bool draws_floors;

  [[nodiscard]] Vec2 on_canvas(Vec2 local) const { return eye + Vec2{local.x, -local.y} * pixels_per_metre; }
  [[nodiscard]] float pen() const { return std::max(1.0F, static_cast<float>(canvas.height) / 400); }

  void enter(const Wedge& wedge) const {
    if (!draws_floors) return;
    const auto edges = scene.world.edges_of(wedge.eye.cell);
    float nearest = kInfinity;
    float farthest = 0;
    for (const Edge& edge : edges) {
      nearest = std::min(nearest, wedge.eye.local_point(edge.start).y);
      farthest = std::max(farthest, wedge.eye.local_point(edge.start).y);
    }
    const auto row_of = [&](float depth) {
      return static_cast<int>(std::clamp(on_canvas({0, depth}).y + 0.5F, 0.0F, eye.y));
    };
    for (int row = row_of(farthest); row < row_of(nearest); ++row) {
      const float depth = (eye.y - static_cast<float>(row) - 0.5F) / pixels_per_metre;
      const auto [left, right] = extent_at_depth(edges, wedge.eye, depth);
      fill_row(wedge, row, depth, std::max(left, depth * lens.slope(static_cast<float>(wedge.columns.left))),
               std::min(right, depth * lens.slope(static_cast<float>(wedge.columns.right))));
    }
  }

  void fill_row(const Wedge& wedge, int row, float depth, float left, float right) const {
    const World& world = scene.world;
    const Flat& flat = world.flats[world.rooms[world.cells[wedge.eye.cell].room].floor];
    if (flat.texture == kNone) return;
    const Mapping plane = plane_of(flat, wedge.eye, 0, {}).on_texture;
    const auto levels = world.textures[flat.texture].levels.of(world.mip_levels);
    const float texels = std::min(length(plane.right) * static_cast<float>(levels[0].width) / pixels_per_metre, 1e6F);
    const MipLevel& level = levels[std::min<std::size_t>(
        static_cast<std::size_t>(std::bit_width(static_cast<unsigned>(texels / 1.2F))), levels.size() - 1)];
    const auto column_of = [&](float x) {
      return static_cast<int>(std::clamp(on_canvas({x, 0}).x + 0.5F, 0.0F, static_cast<float>(canvas.width)));
    };
    const auto texel = [](float repeats, int size) {
      return static_cast<int>((repeats - std::floor(repeats)) * static_cast<float>(size));
    };
    for (int column = column_of(left); column < column_of(right); ++column) {
      const Vec2 at = plane.origin + plane.ahead * depth +
                      plane.right * ((static_cast<float>(column) + 0.5F - eye.x) / pixels_per_metre);
      const int offset = texel(at.y, level.height) * level.pitch() + texel(at.x, level.width);
      canvas.row(row)[column] = world.texels[level.first_texel + static_cast<Index>(offset)] | 0xFF000000;
    }
  }

  void leave(const Wedge& wedge, const Exit& exit, auto pass) const {
    const Heights gap = exit.beyond != nullptr ? opening(scene, wedge.eye, *exit.beyond, exit.portal) : Heights{};
    const bool open = gap.ceiling > gap.floor;
    const auto [from, to] = exit.part_seen(lens);
    if (open && std::min(from.y, to.y) * pixels_per_metre < eye.y) pass(exit.columns);
    if (draws_floors) return;
    if (!open) {
      draw_line(canvas, on_canvas(from), on_canvas(to), 1.5F * pen(), kText);
    } else if (exit.portal != nullptr) {
      draw_line(canvas, on_canvas(from), on_canvas(to), pen(), kPortal);
    } else if (scene.heights_of(wedge.eye.cell).floor != scene.heights_of(exit.beyond->cell).floor) {
      draw_line(canvas, on_canvas(from), on_canvas(to), pen(), kStep);
    }
  }
};

}  // namespace

void Overhead::draw(const Scene& scene, const Camera& camera, const Canvas& canvas, float metres) {
  for (int y = 0; y < canvas.height; ++y) std::fill_n(canvas.row(y), canvas.width, kPaper);
  const View view(scene, camera, kRays, 1);
  const auto height = static_cast<float>(canvas.height);
  Surveyor surveyor{
      scene,           canvas, view.projection.lens, {static_cast<float>(canvas.width) / 2, std::floor(0.9F * height)},
      height / metres, true};
  for (const bool floors : {true, false}) {
    surveyor.draws_floors = floors;
    BeamWalk(scene, Traveller::kSight, surveyor.lens, memory_).run(view.eye, {0, kRays}, kBudget, surveyor);
  }
  for (const float side : {-1.0F, 1.0F}) {
    draw_line(canvas, surveyor.eye, surveyor.eye + Vec2{3 * side, 7} * surveyor.pen(), 2 * surveyor.pen(), kViewer);
  }
}

}  // namespace liminal
