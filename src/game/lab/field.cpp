#include "game/lab/field.hpp"

namespace liminal::lab {
namespace {

constexpr int kTileWidth = kDevelopedWidth;
constexpr int kTileRows = Probes::kMost / kTileWidth;
constexpr int kStretchWidth = 8 * kTileWidth;
constexpr Colour kDimmest{1e-9F, 1e-9F, 1e-9F};
constexpr Pixel kRock = 0xFF000000;
constexpr float kAmbientShown = 0.25F;

constexpr auto kColumns = each_probe<Probes::kMost>([](int i) { return i % kTileWidth; });
constexpr auto kRows = each_probe<Probes::kMost>([](int i) { return i / kTileWidth; });

// The centres of a rectangle of pixels.
Patch patch_of(const Pose& pixels, Columns columns, int top, int rows) {
  const Vec2 half = Vec2{static_cast<float>(columns.count() - 1), static_cast<float>(rows - 1)} / 2;
  const Vec2 first{static_cast<float>(columns.left) + 0.5F, static_cast<float>(top) + 0.5F};
  return {pixels.cell_point(first + half), pixels.cell_vector({half.x, 0}), pixels.cell_vector({0, half.y})};
}

}  // namespace

Field::Field(int threads) : workers_(threads), desks_(static_cast<std::size_t>(workers_.count())) {}

void Field::draw(const Outlook& outlook, const Canvas& canvas, bool shines) {
  trace(outlook.scene, shines ? outlook.scene.state.lights.size() : 0);
  find_cells(outlook, canvas);
  workers_.run((canvas.height + kBandRows - 1) / kBandRows, [&](int band, int worker) {
    draw_band(outlook.scene, canvas, band * kBandRows, desks_[static_cast<std::size_t>(worker)]);
  });
}

void Field::trace(const Scene& scene, std::size_t lights) {
  if (beams_.size() < lights) beams_.resize(lights);
  workers_.run(static_cast<int>(lights), [&](int light, int /*worker*/) {
    beams_[static_cast<std::size_t>(light)].trace(scene, static_cast<Index>(light));
  });
  arrivals_.clear();
  for (const Beam& beam : std::span(beams_).first(lights)) arrivals_.add(beam.shafts(), beam.obstacles());
  arrivals_.sort();
}

void Field::find_cells(const Outlook& outlook, const Canvas& canvas) {
  shown_.clear();
  for (Index cell = 0; cell < outlook.scene.world.cells.size(); ++cell) {
    const Pose pixels{.cell = cell,
                      .position = outlook.viewport.top_left - outlook.spread.shifts[outlook.level.zone_of(cell)],
                      .ahead = {0, -1},
                      .scale = 1 / outlook.viewport.pixels_per_metre,
                      .mirrored = true};
    Zone::Box box;
    for (const Edge& edge : outlook.scene.world.edges_of(cell)) box.take_in(pixels.local_point(edge.start));
    if (box.high.x > 0 && box.low.x < static_cast<float>(canvas.width)) {
      shown_.push_back({cell, pixels, box.low.y, box.high.y});
    }
  }
}

Field::Footprint Field::footprint_of(const Scene& scene, const Canvas& canvas, const Shown& shown, int top) {
  const auto column_at = [&](float x) {
    return static_cast<int>(std::clamp(x + 0.5F, 0.0F, static_cast<float>(canvas.width)));
  };
  Footprint footprint{.all = {canvas.width, 0}};
  for (int y = top; y < std::min(top + kBandRows, canvas.height); ++y) {
    const auto [left, right] =
        extent_at_depth(scene.world.edges_of(shown.cell), shown.pixels, static_cast<float>(y) + 0.5F);
    const Columns row{column_at(left), column_at(right)};
    if (row.count() <= 0) continue;
    footprint.rows[static_cast<std::size_t>(y - top)] = row;
    footprint.all = {std::min(footprint.all.left, row.left), std::max(footprint.all.right, row.right)};
  }
  return footprint;
}

void Field::draw_band(const Scene& scene, const Canvas& canvas, int top, Desk& desk) const {
  const int rows = std::min(kBandRows, canvas.height - top);
  const auto for_each_cell = [&](auto visit) {
    for (const Shown& shown : shown_) {
      if (shown.bottom > static_cast<float>(top) && shown.top < static_cast<float>(top + rows)) visit(shown);
    }
  };
  int covered = 0;
  for_each_cell([&](const Shown& shown) {
    for (const Columns row : footprint_of(scene, canvas, shown, top).rows) covered += row.count();
  });
  for (int y = top; covered != rows * canvas.width && y < top + rows; ++y)
    std::fill_n(canvas.row(y), canvas.width, kRock);
  for_each_cell([&](const Shown& shown) { draw_cell(scene, canvas, shown, top, desk); });
}

void Field::draw_cell(const Scene& scene, const Canvas& canvas, const Shown& shown, int top, Desk& desk) const {
  const Footprint footprint = footprint_of(scene, canvas, shown, top);
  if (footprint.all.count() <= 0) return;
  const Pose& pixels = shown.pixels;
  const float floor = scene.heights_of(shown.cell).floor;
  const Colour ambient =
      scene.world.rooms[scene.world.cells[shown.cell].room].ambience.amount() * kAmbientShown + kDimmest;
  Probes probes{.s = kColumns.data(),
                .t = kRows.data(),
                .row = kRows.data(),
                .count = Probes::kMost,
                .across = pixels.cell_vector({1, 0}),
                .other = pixels.cell_vector({0, 1}),
                .z = floor,
                .wrap = 1};
  const auto draw_tile = [&](int left, int row) {
    const Patch patch = patch_of(pixels, {left, left + kTileWidth}, top + row, kTileRows);
    // Without shadows there is too little left to rule out.
    const bool narrows = desk.light.for_block.has_obstacles();
    if (narrows) desk.light.for_tile.narrow(scene, desk.light.for_block, patch, {floor, floor});
    probes.origin = patch.centre - patch.first - patch.second;
    shine(scene, narrows ? desk.light.for_tile : desk.light.for_block, probes, ambient, desk.light.irradiance);
    std::array<Columns, kTileRows> rows;
    std::ranges::transform(std::span(footprint.rows).subspan(static_cast<std::size_t>(row), kTileRows), rows.begin(),
                           [&](Columns all) { return Columns{all.left - left, all.right - left}; });
    const auto count = static_cast<std::size_t>(std::min(kTileRows, canvas.height - top - row));
    develop(desk.light.irradiance, std::span(rows).first(count), canvas.row(top + row) + left, canvas.stride);
  };
  desk.for_band.gather(scene, arrivals_.in(shown.cell), patch_of(pixels, footprint.all, top, kBandRows),
                       {floor, floor});
  const auto narrow = [&](Exposure& exposure, const Exposure& wider, Columns columns) {
    exposure.narrow(scene, wider, patch_of(pixels, columns, top, kBandRows), {floor, floor});
  };
  for (int start = footprint.all.left / kTileWidth * kTileWidth; start < footprint.all.right; start += kStretchWidth) {
    const Columns stretch{start, std::min(start + kStretchWidth, footprint.all.right)};
    narrow(desk.for_stretch, desk.for_band, stretch);
    for (int left = stretch.left; left < stretch.right; left += kTileWidth) {
      narrow(desk.light.for_block, desk.for_stretch, {left, left + kTileWidth});
      for (int row = 0; row < std::min(kBandRows, canvas.height - top); row += kTileRows) draw_tile(left, row);
    }
  }
}

}  // namespace liminal::lab
