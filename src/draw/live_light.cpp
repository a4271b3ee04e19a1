#include "draw/live_light.hpp"

#include <utility>

#include "core/random.hpp"
#include "core/sprites.hpp"
#include "draw/tiles.hpp"
#include "liminal/image.hpp"

namespace liminal {
namespace {

constexpr std::size_t kLookoutWedges = 3072;
constexpr int kLookoutBudget = 2000;

// The beam walk's visitor that finds which cells may be in view, leaving heights out of it.
template <class Notice>
struct Lookout {
  const Scene& scene;
  Notice notice;

  void enter(const Wedge& wedge) { notice(wedge.eye.cell); }
  void leave(const Wedge& wedge, const Exit& exit, auto pass) {
    if (exit.beyond == nullptr) return;
    const Heights gap = opening(scene, wedge.eye, *exit.beyond, exit.portal);
    if (gap.ceiling > gap.floor) pass(exit.columns);
  }
};

Colour sample(const Scene& scene, const Chart& chart, Vec2 point) {
  const Vec2 at = (point - chart.origin) / chart.spacing.x;
  const int x = std::clamp(static_cast<int>(at.x), 0, chart.width - 2);
  const int y = std::clamp(static_cast<int>(at.y), 0, chart.height - 2);
  const Vec2 past = at - Vec2{static_cast<float>(x), static_cast<float>(y)};
  const auto row = [&](int index) {
    const Pixel* pair = &scene.state.light[chart.first_texel + static_cast<Index>(index * chart.width + x)];
    return colour_of(pair[0]) * (1 - past.x) + colour_of(pair[1]) * past.x;
  };
  return row(y) * (1 - past.y) + row(y + 1) * past.y;
}

}  // namespace

void LightDesk::gather(const Scene& scene, const Arrivals& arrivals, const Block& block) {
  const auto tiles = block.tiles.of(scene.world.tiles);
  Heights between{kInfinity, -kInfinity};
  for (const Tile& tile : tiles) {
    const Heights own = heights_of(scene, tile);
    between = {std::min(between.floor, own.floor), std::max(between.ceiling, own.ceiling)};
  }
  for_block.gather(scene, arrivals.in(tiles.front().cell), block.extent, between);
}

void LightDesk::narrow(const Scene& scene, const Tile& tile) {
  for_tile.narrow(scene, for_block, extent_of(tile), heights_of(scene, tile));
}

void LightDesk::light(const Scene& scene, const Tile& tile, Colour ambient, const Pixel* base, Pixel* texels) {
  shine(scene, for_tile, probes_of(scene, tile, angles), ambient, irradiance);
  store_tile(tile, irradiance, base, texels);
}

LiveLight::LiveLight(const World& world)
    : cell_editions_(world.cells.size()),
      cell_frames_(world.cells.size()),
      block_signatures_(world.blocks.size()),
      tile_signatures_(world.tiles.size()),
      thing_frames_(world.things.size()),
      wedges_(kLookoutWedges) {
  for (Index light = 0; light < world.lights.size(); ++light) {
    if (!world.lights[light].baked) tracked_.push_back({light});
  }
  for (auto* list : {&stale_, &restless_, &active_}) list->reserve(tracked_.size());
  by_cell_.reserve(world.varying.size() * 64);
  cells_.reserve(world.cells.size());
  arrivals_ = Arrivals(tracked_.size() * Beam::kMostShafts);
  wanted_blocks_.reserve(world.blocks.size());
  wanted_props_.reserve(world.props.size());
}

bool LiveLight::is_stale(const Scene& scene, Tracked& tracked) {
  std::uint32_t props = 0;
  for (const Shaft& shaft : tracked.beam.shafts()) {
    for (const Sprite& sprite : prop_sprites_in(scene, shaft.source.cell)) {
      const Thing& thing = scene.world.things[sprite.thing];
      const float reach = tracked.traced.reach * shaft.source.scale + thing.reach() * sprite.pose.scale;
      const Vec2 at = sprite.pose.position;
      if (thing.shape == Shape::kPillar && length(at - shaft.source.position) < reach)
        props += signature_of(at.x, at.y);
    }
  }
  const bool props_moved = std::exchange(tracked.props_signature, props) != props;
  return props_moved || tracked.traced != scene.state.lights[tracked.light];
}

void LiveLight::trace_stale(const Scene& scene, Workers& workers) {
  workers.run(static_cast<int>(stale_.size()), [&](int job, int /*worker*/) {
    Tracked& tracked = *stale_[static_cast<std::size_t>(job)];
    tracked.traced = scene.state.lights[tracked.light];
    tracked.beam.trace(scene, tracked.light);
  });
}

void LiveLight::index_reach(const Scene& scene, Workers& workers) {
  stale_.clear();
  for (Tracked& tracked : tracked_) stale_.push_back(&tracked);
  trace_stale(scene, workers);
  by_cell_.clear();
  restless_.clear();
  const auto is_pillar = [&](const Prop& prop) { return scene.world.things[prop.thing].shape == Shape::kPillar; };
  const bool shadows_move = std::ranges::any_of(scene.world.props, is_pillar);
  for (Tracked& tracked : tracked_) {
    if (shadows_move || !std::ranges::binary_search(scene.world.varying, tracked.light) ||
        tracked.traced.prop != kNone || tracked.beam.shafts().empty()) {
      restless_.push_back(&tracked);
      continue;
    }
    for (const Shaft& shaft : tracked.beam.shafts()) by_cell_.emplace_back(shaft.source.cell, &tracked);
  }
  std::ranges::sort(by_cell_);
}

void LiveLight::retrace(const Scene& scene, Workers& workers) {
  std::uint32_t layout = 0;
  for (const Motion& motion : scene.world.motions) {
    const auto [floor, ceiling] = scene.state.heights[motion.room];
    layout = scrambled(layout + signature_of(floor, ceiling));
  }
  for (const Index portal : scene.state.portals) layout = layout * 0x9E3779B1U + portal;
  bool has_changed = std::exchange(layout_signature_, layout) != layout;
  if (has_changed) index_reach(scene, workers);

  ++round_;
  active_.clear();
  stale_.clear();
  const auto activate = [&](Tracked* tracked) {
    if (tracked->round == round_) return;
    has_changed |= std::exchange(tracked->round, round_) != round_ - 1;
    active_.push_back(tracked);
    if (is_stale(scene, *tracked)) stale_.push_back(tracked);
  };
  std::ranges::for_each(restless_, activate);
  for (const Index cell : cells_) {
    for (const auto& [same, tracked] :
         std::ranges::equal_range(by_cell_, cell, {}, [](auto entry) { return entry.first; }))
      activate(tracked);
  }
  if (!has_changed && stale_.empty()) return;

  trace_stale(scene, workers);
  std::ranges::sort(active_);
  arrivals_.clear();
  for (const Tracked* tracked : active_) arrivals_.add(tracked->beam.shafts(), tracked->beam.obstacles());
  arrivals_.sort();
  ++edition_;
}

void LiveLight::want(const Scene& scene, Index cell) {
  if (std::exchange(cell_editions_[cell], edition_) == edition_) return;
  const Slice blocks = scene.world.cells[cell].blocks;
  for (Index block = blocks.first; block < blocks.first + blocks.count; ++block) wanted_blocks_.push_back(block);
}

void LiveLight::relight_block(const Scene& scene, Index block, LightDesk& desk) {
  const World& world = scene.world;
  const Slice tiles = world.blocks[block].tiles;
  desk.gather(scene, arrivals_, world.blocks[block]);
  const auto has_changed = [&](const Exposure& exposure, Index tile, std::uint32_t& known) {
    const Heights room = scene.heights_of(world.tiles[tile].cell);
    const std::uint32_t now =
        exposure.entries().empty() ? 0 : exposure.signature() + signature_of(room.floor, room.ceiling);
    return std::exchange(known, now) != now;
  };
  if (!has_changed(desk.for_block, tiles.first, block_signatures_[block])) return;
  for (Index tile = tiles.first; tile < tiles.first + tiles.count; ++tile) {
    desk.narrow(scene, world.tiles[tile]);
    if (has_changed(desk.for_tile, tile, tile_signatures_[tile])) {
      desk.light(scene, world.tiles[tile], {}, world.baked_light.data(), scene.state.light.data());
    }
  }
}

// Every light that can reach a moving pillar is live. A picture can be carried anywhere, so it borrows the floor's.
void LiveLight::relight_prop(const Scene& scene, Index prop, LightDesk& desk) {
  const World& world = scene.world;
  const Thing& thing = world.things[world.props[prop].thing];
  const Pose& pose = scene.state.props[prop];
  if (thing.shape == Shape::kPillar) {
    const Colour ambient = world.rooms[world.cells[pose.cell].room].ambience.amount();
    for_each_thing_tile(scene, thing, world.charts[thing.chart], pose, [&](const Tile& tile) {
      desk.for_tile.gather(scene, arrivals_.in(tile.cell), extent_of(tile), heights_of(scene, tile));
      desk.light(scene, tile, ambient, world.baked_light.data(), scene.state.light.data());
    });
  } else if (const Index floor = world.cells[pose.cell].floor_chart; floor != kNone) {
    const Chart& chart = world.charts[thing.chart];
    std::fill_n(&scene.state.light[chart.first_texel], chart.width * chart.height,
                to_pixel(sample(scene, world.charts[floor], pose.position)));
  }
}

void LiveLight::update(const View& view, int width, Workers& workers, std::span<LightDesk> desks) {
  const Scene& scene = view.scene;
  cells_.clear();
  wanted_blocks_.clear();
  wanted_props_.clear();
  ++frame_;
  const auto see = [&](Index cell) {
    if (std::exchange(cell_frames_[cell], frame_) != frame_) cells_.push_back(cell);
  };
  Lookout lookout{scene, [&](Index cell) {
                    see(cell);
                    for_each_sprite(scene, cell, [&](const Sprite& sprite, const Thing& thing) {
                      if (thing.chart == kNone || std::exchange(thing_frames_[sprite.thing], frame_) == frame_) return;
                      thing.prop == kNone ? see(thing.cell) : wanted_props_.push_back(thing.prop);
                    });
                  }};
  BeamWalk(scene, Traveller::kSight, view.projection.lens, wedges_).run(view.eye, {0, width}, kLookoutBudget, lookout);
  retrace(scene, workers);
  for (const Index cell : cells_) want(scene, cell);

  const auto share_out = [&](const std::vector<Index>& wanted, auto relight) {
    if (wanted.empty()) return;
    workers.run(static_cast<int>(wanted.size()), [&](int job, int worker) {
      (this->*relight)(scene, wanted[static_cast<std::size_t>(job)], desks[static_cast<std::size_t>(worker)]);
    });
  };
  share_out(wanted_blocks_, &LiveLight::relight_block);
  share_out(wanted_props_, &LiveLight::relight_prop);
}

Colour LiveLight::measure(const Scene& scene, const Pose& place) {
  const Cell& cell = scene.world.cells[place.cell];
  cells_.assign(1, place.cell);
  retrace(scene, alone_);
  wanted_blocks_.clear();
  want(scene, place.cell);
  for (const Index block : wanted_blocks_) relight_block(scene, block, own_desk_);
  const Colour root = sample(scene, scene.world.charts[cell.floor_chart], place.position) * (255 / Chart::kUnit);
  return root * root;
}

}  // namespace liminal
