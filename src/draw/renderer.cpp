#include "liminal/renderer.hpp"

#include <cassert>
#include <utility>

#include "draw/depth_painter.hpp"
#include "draw/film.hpp"
#include "draw/kernels.hpp"
#include "draw/live_light.hpp"
#include "draw/water.hpp"
#include "draw/workers.hpp"

namespace liminal {
namespace {

constexpr std::size_t kMostOverlays = 4096;  // in one strip
constexpr std::size_t kMostOverlayColumns = std::size_t{512} * kStripWidth;

// One thread's working memory. Pages that are never reached cost nothing.
struct Desk {
  std::array<Wedge, ViewMemory::wedges_needed(kStripWidth)> wedges;
  std::array<Row, ViewMemory::rows_needed(kStripWidth, Renderer::kLargestSide)> rows;
  std::array<float, kStripWidth> nearness;
  std::array<Overlay, kMostOverlays> overlays;
  std::array<Row, 2 * kMostOverlayColumns> overlay_rows;
  std::array<float, kMostOverlayColumns> pillar_columns;

  ViewMemory memory() { return {wedges, rows, nearness, overlays, overlay_rows, pillar_columns}; }
};

// The same for drawing reflections, which happens in the middle of a strip.
struct WaterDesk {
  static constexpr int kStride = kStripWidth + 2 * kBandWidth;

  Desk desk;
  std::array<Row, std::size_t{2} * kStripWidth> rows;
  std::array<Ripple, Renderer::kLargestSide> ripples;
  std::array<Pixel, std::size_t{kStride} * Renderer::kLargestSide> pixels;
};

// What one thread knows of the water in a frame.
struct Pond {
  std::unique_ptr<WaterDesk> memory;  // made when water is first seen
  float seconds = 0;
  bool has_ripples = false;
};

class PixelPainter final : public Painter {
 public:
  /// With no `pond`, water is left out.
  PixelPainter(const Target& target, Columns strip, Pond* pond) : target_(target), strip_(strip), pond_(pond) {}

  void wall(const WallSpan& span) override { fill_wall(target_, span); }
  void plane(const Plane& plane, std::span<const RowSpan> rows) override { fill_plane(target_, plane, rows); }
  void overlay(const WallSpan& span) override {
    span.kind == WallSpan::Kind::kPillar ? fill_wall(target_, span) : blend_wall(target_, span);
  }
  void panel(const PanelSpan& span) override { blend_panel(target_, span); }
  void fog(const Region& region, const Upright& /*at*/) override {
    fill_region(target_, region, to_pixel(target_.view.scene.world.atmosphere.fog));
  }

  void water(const WaterSpan& span) override {
    if (pond_ == nullptr) return;
    if (!pond_->memory) pond_->memory = std::make_unique_for_overwrite<WaterDesk>();
    WaterDesk& memory = *pond_->memory;
    const Projection& projection = target_.view.projection;
    if (!std::exchange(pond_->has_ripples, true)) find_ripples(projection, pond_->seconds, memory.ripples);
    const View view = upside_down(target_.view);
    const Target reflection{view, memory.pixels.data() + kBandWidth, WaterDesk::kStride, strip_.left};
    const Region region = reflected_region(span.region, projection, memory.rows);
    PixelPainter painter(reflection, strip_, nullptr);
    find_reflection(view, span, region, strip_, memory.desk.memory(), painter);
    blend_water(target_, span, reflection, region, memory.ripples);
  }

 private:
  Target target_;
  Columns strip_;
  Pond* pond_;
};

}  // namespace

struct Renderer::Parts {
  using SpareStrip = std::array<Pixel, std::size_t{kStripWidth} * kLargestSide>;

  explicit Parts(int threads) : workers(threads) {
    for (int i = 0; i < workers.count(); ++i) desks.push_back(std::make_unique_for_overwrite<Desk>());
    light_desks.resize(desks.size());
    ponds.resize(desks.size());
  }

  void for_each_strip(int width, const auto& draw) {
    const int strips = (width + kStripWidth - 1) / kStripWidth;
    workers.run(strips, [&](int job, int worker) {
      const int left = job * kStripWidth;
      draw(Columns{left, std::min(left + kStripWidth, width)}, static_cast<std::size_t>(worker));
    });
  }

  std::vector<std::unique_ptr<Desk>> desks;
  std::vector<LightDesk> light_desks;
  std::vector<Pond> ponds;
  Glow glow;
  std::unique_ptr<SpareStrip> spare_strip = std::make_unique_for_overwrite<SpareStrip>();
  Workers workers;
};

Renderer::Renderer(int threads) : parts_(std::make_unique<Parts>(threads)) {}
Renderer::~Renderer() = default;

void Renderer::draw(const Scene& scene, const Camera& camera, const Canvas& canvas, const Film& film) {
  assert(canvas.width <= kLargestSide && canvas.height <= kLargestSide);
  const View view(scene, camera, canvas.width, canvas.height);
  if (scene.state.live_light != nullptr)
    scene.state.live_light->update(view, canvas.width, parts_->workers, parts_->light_desks);
  for (Pond& pond : parts_->ponds) pond = {std::move(pond.memory), camera.seconds};
  if (film.bloom) parts_->glow.fit(canvas);
  parts_->for_each_strip(canvas.width, [&](Columns strip, std::size_t worker) {
    // Kernels touch whole bands, so a last strip that ends inside one is drawn aside and copied in.
    const bool aside = strip.right % kBandWidth != 0;
    const Target target = aside ? Target{view, parts_->spare_strip->data(), kStripWidth, strip.left}
                                : Target{view, canvas.pixels + strip.left, canvas.stride, strip.left};
    PixelPainter painter(target, strip, &parts_->ponds[worker]);
    find_spans(view, strip, parts_->desks[worker]->memory(), painter);
    for (int y = 0; aside && y < canvas.height; ++y) {
      std::copy_n(target.at(strip.left, y), strip.count(), canvas.row(y) + strip.left);
    }
    if (film.bloom) gather_glow(canvas, strip, parts_->glow);
  });
  if (film == Film{}) return;
  if (film.bloom) parts_->glow.spread();
  constexpr float kGrainsPerSecond = 24;
  const auto seed = static_cast<std::uint32_t>(std::max(camera.seconds, 0.0F) * kGrainsPerSecond);
  parts_->for_each_strip(canvas.width,
                         [&](Columns strip, std::size_t) { apply_film(canvas, strip, film, parts_->glow, seed); });
}

void Renderer::draw_depth(const Scene& scene, const Camera& camera, std::span<float> depths, int width) {
  const View view(scene, camera, width, static_cast<int>(std::ssize(depths) / width));
  assert(view.projection.height <= kLargestSide);
  parts_->for_each_strip(width, [&](Columns strip, std::size_t worker) {
    DepthPainter painter(view, depths, width);
    find_spans(view, strip, parts_->desks[worker]->memory(), painter);
  });
}

}  // namespace liminal
