#include <algorithm>
#include <map>

#include "core/sprites.hpp"
#include "draw/live_light.hpp"
#include "level/compiler/openness.hpp"
#include "level/compiler/stages.hpp"
#include "level/height_ranges.hpp"

namespace liminal::compiler {
namespace {

constexpr std::size_t kBlocksPerReport = 2048;

// What may change in play, and so keeps the lights that reach it from being baked.
class Changes {
 public:
  Changes(const Plan& plan, const Scene& scene)
      : scene_(scene), ranges_(height_ranges(scene.world)), retargeted_(plan.sides.size()) {
    for (const Plan::Portal& portal : plan.portals) {
      if (portal.dormant) retargeted_[portal.from] = true;
    }
    for (const Prop& prop : scene.world.props) {
      if (scene.world.things[prop.thing].shape == Shape::kPillar) add_path(prop);
    }
    for (const Effect& effect : scene.world.effects) {
      if (effect.kind == Effect::Kind::kLink) retargeted_[effect.subject.index] = true;
      if (effect.kind != Effect::Kind::kPut) continue;
      const Index thing = scene.world.props[effect.subject.index].thing;
      if (scene.world.things[thing].shape == Shape::kPillar) add_path({thing, effect.place});
    }
  }

  [[nodiscard]] bool are_reached_by(const Shaft& shaft, float reach) const {
    const Pose& source = shaft.source;
    const auto [first, end] = pillars_.equal_range(source.cell);
    const auto is_near = [&](const auto& entry) {
      return length(entry.second.first - source.position) < reach * source.scale + entry.second.second;
    };
    if (moves(source.cell) || std::any_of(first, end, is_near)) return true;
    const auto edges = scene_.world.edges_of(source.cell);
    for (std::size_t i = 0; i < edges.size(); ++i) {
      const Vec2 nearest = nearest_on_segment(source.position, edges[i].start, edges[(i + 1) % edges.size()].start);
      if (can_change(edges[i]) && length(source.local_point(nearest)) < reach) return true;
    }
    return false;
  }

 private:
  [[nodiscard]] bool moves(Index cell) const { return ranges_[scene_.world.cells[cell].room].moves; }

  [[nodiscard]] bool can_change(const Edge& edge) const {
    const World& world = scene_.world;
    if (edge.face == kNone) return false;
    if (const Index side = world.faces[edge.face].side; side != kNone && retargeted_[side]) return true;
    const Passage way = passage(scene_, edge, Traveller::kLight);
    if (way.portal == nullptr) return way.neighbour != kNone && moves(way.neighbour);
    return std::ranges::any_of(world.sides[way.portal->to].landings.of(world.landings),
                               [&](const Landing& landing) { return moves(landing.cell); });
  }

  void add_path(const Prop& prop) {
    const float radius = scene_.world.things[prop.thing].reach();
    const int steps = std::min(static_cast<int>(4 * length(prop.path) / radius) + 1, 4096);
    GapGate gate(scene_);
    Pose pose = prop.home;
    for (int step = 0; step <= steps; ++step) {
      std::array<Sprite, Prop::kMostSprites> sprites;
      for (const Sprite& sprite : std::span(sprites).first(find_sprites(scene_, prop.thing, pose, sprites))) {
        pillars_.emplace(sprite.pose.cell, std::pair(sprite.pose.position, 1.25F * radius * sprite.pose.scale));
      }
      travel(scene_, pose, prop.path / static_cast<float>(steps), Traveller::kBody, gate);
    }
  }

  const Scene& scene_;
  std::vector<HeightRange> ranges_;
  std::vector<bool> retargeted_;
  std::multimap<Index, std::pair<Vec2, float>> pillars_;  // by cell: everywhere that one can be
};

struct Traced {
  std::vector<Shaft> shafts;
  std::vector<Obstacle> obstacles;
};

std::vector<Traced> trace_fixed_lights(const Plan& plan, const Scene& scene, WorldArrays& arrays, Workers& workers) {
  const Changes changes(plan, scene);
  std::vector<Traced> traced(arrays.lights.size());
  std::vector<Beam> beams(static_cast<std::size_t>(workers.count()));
  workers.run(static_cast<int>(traced.size()), [&](int job, int worker) {
    Light& light = arrays.lights[static_cast<std::size_t>(job)];
    if (!light.baked) return;
    Beam& beam = beams[static_cast<std::size_t>(worker)];
    beam.trace(scene, static_cast<Index>(job));
    const auto reaches_change = [&](const Shaft& shaft) { return changes.are_reached_by(shaft, light.reach); };
    // A light inside a closed door or a moving pillar has no shafts now, but may have later.
    light.baked = !beam.shafts().empty() && std::ranges::none_of(beam.shafts(), reaches_change);
    if (!light.baked) return;
    traced[static_cast<std::size_t>(job)] = {{beam.shafts().begin(), beam.shafts().end()},
                                             {beam.obstacles().begin(), beam.obstacles().end()}};
  });
  return traced;
}

}  // namespace

void bake(const Plan& plan, const Scene& scene, WorldArrays& arrays, const CompileOptions& options) {
  Workers workers(options.threads);
  const std::vector<Traced> traced = trace_fixed_lights(plan, scene, arrays, workers);
  Arrivals arrivals;
  for (const Traced& light : traced) arrivals.add(light.shafts, light.obstacles);
  arrivals.sort();

  const World& world = scene.world;
  std::vector<Index> home_of(world.blocks.size());
  for (const Cell& cell : world.cells) std::ranges::fill(cell.blocks.of(std::span(home_of)), cell.room);
  std::vector<LightDesk> desks(static_cast<std::size_t>(workers.count()));
  std::vector<CornerShader> shaders(desks.size());
  Pixel* const texels = arrays.baked_light.data();
  for (std::size_t first = 0; first < world.blocks.size(); first += kBlocksPerReport) {
    if (options.progress) options.progress(static_cast<float>(first) / static_cast<float>(world.blocks.size()));
    workers.run(static_cast<int>(std::min(kBlocksPerReport, world.blocks.size() - first)), [&](int job, int worker) {
      const std::size_t block = first + static_cast<std::size_t>(job);
      LightDesk& desk = desks[static_cast<std::size_t>(worker)];
      shaders[static_cast<std::size_t>(worker)].darken(scene, world.blocks[block], texels);
      desk.gather(scene, arrivals, world.blocks[block]);
      for (const Tile& tile : world.blocks[block].tiles.of(world.tiles)) {
        desk.narrow(scene, tile);
        desk.light(scene, tile, world.rooms[home_of[block]].ambience.amount(), texels, texels);
      }
    });
  }
  if (options.progress) options.progress(1);
}

}  // namespace liminal::compiler
