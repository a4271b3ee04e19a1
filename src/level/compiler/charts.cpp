// Lays out a chart for every surface, and cuts the charts into tiles and blocks.
#include <algorithm>
#include <numbers>
#include <utility>

#include "draw/exposure.hpp"
#include "draw/tiles.hpp"
#include "level/compiler/stages.hpp"
#include "level/height_ranges.hpp"

namespace liminal::compiler {
namespace {

// A larger level gets coarser light, so that its memory stays the same.
constexpr double kMostTexels = 6e6;
constexpr double kMostDraftTexels = 1e5;
constexpr float kPadding = 1.5F;  // texels; a filter reaches up to the square root of two
constexpr int kBlockSide = 4 * Tile::kSide;
constexpr int kPictureRows = 8;
constexpr float kOffWall = 2e-3F;
constexpr float kOffCorner = 0.03F;
// Keeps texels off corners with round coordinates, exactly at which there is no telling what is in shadow.
constexpr Vec2 kOffLattice{0.0037F, 0.0023F};

// Lets a floor or ceiling run on only where the next cell's is at the same height, and stays there.
class LevelGate final : public Gatekeeper {
 public:
  LevelGate(const Scene& scene, std::span<const HeightRange> ranges, float Heights::* part)
      : scene_(scene), ranges_(ranges), part_(part) {}

  bool admits(const Threshold& threshold) override {
    if (threshold.far == nullptr) return false;
    const auto room_of = [&](const Pose& pose) { return scene_.world.cells[pose.cell].room; };
    const auto is_level = [&](const Pose& pose) {
      const float gap = opening(scene_, threshold.near, *threshold.far, threshold.portal).*part_;
      return std::abs(local_heights(scene_, pose).*part_ - gap) < 1e-3F;
    };
    const bool stays = room_of(threshold.near) == room_of(*threshold.far) ||
                       !(ranges_[room_of(threshold.near)].moves || ranges_[room_of(*threshold.far)].moves);
    return stays && is_level(threshold.near) && is_level(*threshold.far);
  }

 private:
  const Scene& scene_;
  std::span<const HeightRange> ranges_;
  float Heights::* part_;
};

void for_each_edge(const World& world, Index cell, auto visit) {
  const auto [first, count] = world.cells[cell].edges;
  for (Index i = 0; i < count; ++i)
    visit(first + i, world.edges[first + i].start, world.edges[first + (i + 1) % count].start);
}

Zone::Box bounds_of(const World& world, Index cell) {
  Zone::Box box;
  for (const Edge& edge : world.edges_of(cell)) box.take_in(edge.start);
  return box;
}

// The heights between which an edge can ever show a wall or a sheet.
Heights shown_part(const World& world, std::span<const HeightRange> ranges, Index cell, const Edge& edge) {
  if (edge.face == kNone) return {};
  const HeightRange& near = ranges[world.cells[cell].room];
  const Heights whole{near.lowest_floor, near.highest_ceiling};
  const Face& face = world.faces[edge.face];
  if (edge.beyond == kNone || face.side != kNone || face.sheet.texture != kNone) return whole;
  const HeightRange& far = ranges[world.cells[edge.beyond].room];
  if (near.moves || far.moves) return whole;
  const bool has_lower = far.highest_floor > whole.floor;
  const bool has_upper = far.highest_ceiling < whole.ceiling;
  if (!has_lower && !has_upper) return {};
  return overlap(whole, {has_lower ? whole.floor : far.highest_ceiling, has_upper ? whole.ceiling : far.highest_floor});
}

double surface_area(const World& world, std::span<const HeightRange> ranges) {
  double area = 0;
  for (Index cell = 0; cell < world.cells.size(); ++cell) {
    const auto [low, high] = bounds_of(world, cell);
    area += 2.0 * (high.x - low.x) * (high.y - low.y);
    for_each_edge(world, cell, [&](Index edge, Vec2 from, Vec2 to) {
      const Heights shown = shown_part(world, ranges, cell, world.edges[edge]);
      area += length(to - from) * std::max(shown.ceiling - shown.floor, 0.0F);
    });
  }
  return area;
}

// Charts some of the cells, numbering all that it makes from zero, so that several can work at once.
class Cartographer {
 public:
  Cartographer(const Scene& scene, WorldArrays& arrays, std::span<const HeightRange> ranges, float spacing)
      : scene_(scene), world_(scene.world), arrays_(arrays), ranges_(ranges), spacing_(spacing) {}

  void chart_cell(Index cell) {
    const auto first_block = static_cast<Index>(blocks_.size());
    const Room& room = world_.rooms[world_.cells[cell].room];
    Cell& own = arrays_.cells[cell];
    if (world_.flats[room.floor].texture != kNone) refer(own.floor_chart, chart_flat(cell, Tile::Kind::kFloor));
    if (!world_.is_under_sky(cell)) refer(own.ceiling_chart, chart_flat(cell, Tile::Kind::kCeiling));
    for_each_edge(world_, cell, [&](Index edge, Vec2 from, Vec2 to) {
      refer(arrays_.edges[edge].chart, chart_wall(cell, world_.edges[edge], from, to));
    });
    for (const Sprite& sprite : world_.cells[cell].sprites.of(world_.sprites)) {
      Thing& thing = arrays_.things[sprite.thing];
      if (thing.cell != cell || thing.chart != kNone || !chart_thing(thing, cell)) continue;
      for_each_thing_tile(scene_, thing, charts_.back(), sprite.pose,
                          [&](const Tile& tile) { pending_.push_back({tile}); });
      close_blocks();
    }
    own.blocks = {first_block, static_cast<Index>(blocks_.size()) - first_block};
    block_references_.push_back(&own.blocks.first);
  }

  void chart_props() {
    for (const Prop& prop : world_.props) chart_thing(arrays_.things[prop.thing], prop.home.cell);
  }

  /// Moves what it has made into the world's arrays, after the `texels` that are there.
  void hand_in(Index& texels) {
    for (Index* reference : chart_references_) *reference += static_cast<Index>(arrays_.charts.size());
    for (Index* reference : block_references_) *reference += static_cast<Index>(arrays_.blocks.size());
    for (const Block& block : std::exchange(blocks_, {}))
      arrays_.blocks.emplace_back(block).tiles.first += static_cast<Index>(arrays_.tiles.size());
    for (const Tile& tile : std::exchange(tiles_, {})) arrays_.tiles.emplace_back(tile).first_texel += texels;
    for (const Chart& chart : std::exchange(charts_, {})) arrays_.charts.emplace_back(chart).first_texel += texels;
    texels += texels_;
  }

 private:
  struct Pending {
    Tile tile;
    std::pair<int, int> block;
  };

  void refer(Index& reference, Index chart) {
    reference = chart;
    if (chart != kNone) chart_references_.push_back(&reference);
  }

  Index add_chart(int width, int height, Vec2 origin, Vec2 spacing) {
    charts_.push_back({texels_, width, height, origin, spacing});
    texels_ += static_cast<Index>(width * height);
    return static_cast<Index>(charts_.size() - 1);
  }

  // On one lattice for the whole zone, so that neighbouring charts agree along their edge.
  Index add_lattice_chart(Vec2 low, Vec2 high) {
    const Vec2 first{std::floor(low.x / spacing_), std::floor(low.y / spacing_)};
    const Vec2 size = high / spacing_ - first;
    return add_chart(static_cast<int>(size.x) + 2, static_cast<int>(size.y) + 2, first * spacing_,
                     {spacing_, spacing_});
  }

  void keep(const TileSplitter& splitter, int x, int y) {
    for (const Tile& part : splitter.parts()) pending_.push_back({part, {y / kBlockSide, x / kBlockSide}});
  }

  void close_blocks() {
    const auto key = [](const Pending& pending) { return std::pair(pending.tile.cell, pending.block); };
    std::ranges::stable_sort(pending_, {}, key);
    for (std::size_t first = 0, end = 0; first < pending_.size(); first = end) {
      Zone::Box box;
      for (; end < pending_.size() && key(pending_[end]) == key(pending_[first]); ++end) {
        const Patch extent = extent_of(pending_[end].tile);
        const Vec2 half{extent.spread({1, 0}), extent.spread({0, 1})};
        box.take_in(extent.centre - half);
        box.take_in(extent.centre + half);
        tiles_.push_back(pending_[end].tile);
      }
      const auto count = static_cast<Index>(end - first);
      const Vec2 half = (box.high - box.low) / 2;
      blocks_.push_back(
          {{static_cast<Index>(tiles_.size()) - count, count}, {box.low + half, {half.x, 0}, {0, half.y}}});
    }
    pending_.clear();
  }

  Index chart_flat(Index cell, Tile::Kind kind) {
    const auto [low, high] = bounds_of(world_, cell);
    const Index index = add_lattice_chart(low - kOffLattice, high - kOffLattice);
    Chart& chart = charts_[index];
    chart.origin = chart.origin + kOffLattice;
    LevelGate gate(scene_, ranges_, kind == Tile::Kind::kFloor ? &Heights::floor : &Heights::ceiling);
    for_each_tile_of(chart, [&](Tile tile, int x, int y) {
      tile.kind = kind;
      tile.origin = chart.origin + Vec2{static_cast<float>(x), static_cast<float>(y)} * spacing_;
      tile.across = {spacing_, 0};
      tile.other = {0, spacing_};
      if (find_nearby_edges(cell, extent_of(tile)))
        keep(split_flat(cell, tile, chart.width - x, chart.height - y, gate), x, y);
    });
    close_blocks();
    return index;
  }

  // Lists the edges that some of the patch is outside. Returns false if all of it is too far outside to matter.
  bool find_nearby_edges(Index cell, const Patch& patch) {
    nearby_.clear();
    bool matters = true;
    for_each_edge(world_, cell, [&](Index edge, Vec2 from, Vec2 to) {
      const Vec2 inwards = left_of(normalized(to - from));
      const float inside = dot(patch.centre - from, inwards);
      matters &= inside + patch.spread(inwards) > -kPadding * spacing_;
      const Passage way = passage(scene_, world_.edges[edge], Traveller::kLight);
      if (inside < patch.spread(inwards))
        nearby_.push_back({from, to, way.portal != nullptr || way.neighbour != kNone});
    });
    return matters;
  }

  TileSplitter split_flat(Index cell, const Tile& tile, int columns, int rows, Gatekeeper& gate) const {
    TileSplitter splitter(tile);
    std::uint64_t own = nearby_.empty() && std::min(columns, rows) >= Tile::kSide ? ~std::uint64_t{0} : 0;
    const int unsettled = own == 0 ? Tile::kSide * rows : 0;
    for (int i = 0; i < Tile::kSide * Tile::kSide && i < unsettled; ++i) {
      const int row = i / Tile::kSide;
      if (i % Tile::kSide >= columns) continue;
      const Vec2 point = tile.origin + Vec2{static_cast<float>(i % Tile::kSide), static_cast<float>(row)} * spacing_;
      const auto [nearest, may_lead_on] = way_out_to(point);
      if (length(point - nearest) > kPadding * spacing_) continue;
      if (!may_lead_on) {
        own |= std::uint64_t{1} << i;
        continue;
      }
      const Pose start = nudged_inside(world_, {cell, nearest});
      splitter.add(std::uint64_t{1} << i, start, owner_of(scene_, start, point - start.position, gate));
    }
    if (own != 0) splitter.add(own, {cell}, {cell});
    return splitter;
  }

  // The cell's nearest point to a point, and whether that point is beyond an opening.
  [[nodiscard]] std::pair<Vec2, bool> way_out_to(Vec2 point) const {
    Vec2 nearest = point;
    float least = kInfinity;
    bool beyond_opening = false;
    for (const auto& [from, to, is_open] : nearby_) {
      if (cross(to - from, point - from) >= 0) continue;
      beyond_opening |= is_open;
      const Vec2 candidate = nearest_on_segment(point, from, to);
      if (dot(candidate - point, candidate - point) >= least) continue;
      least = dot(candidate - point, candidate - point);
      nearest = candidate;
    }
    return {nearest, beyond_opening};
  }

  Index chart_wall(Index cell, const Edge& edge, Vec2 from, Vec2 to) {
    const Heights shown = shown_part(world_, ranges_, cell, edge);
    if (shown.ceiling <= shown.floor) return kNone;
    const float size = length(to - from);
    const Vec2 along = (to - from) / size;
    // Rows count from the floor, so that a lintel's line up with those of the wall beside it.
    const float floor = ranges_[world_.cells[cell].room].lowest_floor;
    const Index index =
        add_lattice_chart({edge.along - size, shown.floor - floor}, {edge.along, shown.ceiling - floor});
    Chart& chart = charts_[index];
    chart.origin.y += floor;
    const Vec2 start = from + left_of(along) * kOffWall;
    const float margin = std::min(kOffCorner, size / 2);
    GapGate gate(scene_);
    for_each_tile_of(chart, [&](Tile tile, int x, int y) {
      const auto distance_to = [&](int column) {
        return edge.along - chart.origin.x - static_cast<float>(column) * spacing_;
      };
      tile.kind = Tile::Kind::kWall;
      tile.origin = start + along * distance_to(x);
      tile.across = -along * spacing_;
      tile.other = left_of(along);
      tile.z = chart.origin.y + static_cast<float>(y) * spacing_;
      tile.rise = spacing_;
      TileSplitter splitter(tile);
      for (int column = x; column < std::min(x + Tile::kSide, chart.width); ++column) {
        const float distance = distance_to(column);
        const float within = std::clamp(distance, margin, size - margin);
        const Pose end = distance == within ? Pose{cell} : nudged_inside(world_, {cell, start + along * within});
        const Vec2 past = end.local_vector(along * (distance - within));
        // Where the wall turns a corner, the texel takes the light from just short of it, and not from inside the rock.
        Pose owner = end;
        if (travel(scene_, owner, past * 1.01F, Traveller::kLight, gate) < 1) owner = end;
        const bool is_stopped = owner == end;
        owner.position = owner.cell_point(past * (is_stopped ? -1 : -1.01F));
        splitter.add(column_bits(chart, column - x, y), end, owner);
      }
      keep(splitter, x, y);
    });
    close_blocks();
    return index;
  }

  bool chart_thing(Thing& thing, Index cell) {
    const auto steps = [&](float metres, int least) {
      return std::clamp(static_cast<int>(metres / spacing_), least, 511);
    };
    const auto per_step = [](int count) { return 1 / static_cast<float>(count); };
    if (thing.shape == Shape::kPicture && !thing.glows)
      refer(thing.chart, add_chart(2, kPictureRows, {}, {1, per_step(kPictureRows - 1)}));
    if (thing.shape == Shape::kPillar) {
      const int round = steps(thing.size.x * std::numbers::pi_v<float>, 23);
      const int up = steps((scene_.heights_of(cell).ceiling - scene_.heights_of(cell).floor) / 2, 7);
      refer(thing.chart, add_chart(round + 1, up + 1, {}, {per_step(round), per_step(up)}));
    }
    return thing.chart != kNone;
  }

  struct NearbyEdge {
    Vec2 from;
    Vec2 to;
    bool is_open;
  };

  const Scene& scene_;
  const World& world_;
  WorldArrays& arrays_;
  std::span<const HeightRange> ranges_;
  float spacing_;
  Index texels_ = 0;
  std::vector<Chart> charts_;
  std::vector<Tile> tiles_;
  std::vector<Block> blocks_;
  std::vector<Index*> chart_references_;
  std::vector<Index*> block_references_;
  std::vector<Pending> pending_;
  std::vector<NearbyEdge> nearby_;
};

}  // namespace

void add_charts(const Plan& plan, const Scene& scene, WorldArrays& arrays, Agenda& agenda) {
  constexpr std::size_t kCellsPerJob = 16;
  const auto ranges = std::make_shared<std::vector<HeightRange>>(height_ranges(scene.world));
  const double coarsest =
      std::sqrt(surface_area(scene.world, *ranges) / (agenda.options.draft ? kMostDraftTexels : kMostTexels));
  const Cartographer idle(scene, arrays, *ranges, std::max(plan.light_spacing, static_cast<float>(coarsest)));
  const auto crew = std::make_shared<std::vector<Cartographer>>(arrays.cells.size() / kCellsPerJob + 1, idle);
  agenda.share_out(crew->size(), 1, [&arrays, crew](std::size_t job, std::size_t) {
    for (std::size_t cell = job * kCellsPerJob; cell < std::min((job + 1) * kCellsPerJob, arrays.cells.size()); ++cell)
      (*crew)[job].chart_cell(static_cast<Index>(cell));
  });
  // The crew borrows the ranges, so this keeps them.
  agenda.steps.emplace_back([&arrays, crew, ranges] {
    crew->back().chart_props();
    Index texels = 0;
    for (Cartographer& cartographer : *crew) cartographer.hand_in(texels);
    arrays.baked_light.assign(texels, 0xFF000000);
  });
}

}  // namespace liminal::compiler
