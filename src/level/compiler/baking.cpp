#include <algorithm>
#include <map>

#include "core/sprites.hpp"
#include "draw/live_light.hpp"
#include "level/compiler/openness.hpp"
#include "level/compiler/stages.hpp"
#include "level/height_ranges.hpp"

namespace liminal::compiler {
namespace {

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

class Oven {
 public:
  Oven(const Plan& plan, const Scene& scene, WorldArrays& arrays, std::size_t workers)
      : scene_(scene),
        arrays_(arrays),
        changes_(plan, scene),
        traced_(arrays.lights.size()),
        home_of_(arrays.blocks.size()),
        beams_(workers),
        desks_(workers),
        shaders_(workers) {
    for (const Cell& cell : arrays.cells) std::ranges::fill(cell.blocks.of(std::span(home_of_)), cell.room);
  }

  void trace(std::size_t index, std::size_t worker) {
    Light& light = arrays_.lights[index];
    if (!light.baked) return;
    Beam& beam = beams_[worker];
    beam.trace(scene_, static_cast<Index>(index));
    const auto reaches_change = [&](const Shaft& shaft) { return changes_.are_reached_by(shaft, light.reach); };
    // A light inside a closed door or a moving pillar has no shafts now, but may have later.
    light.baked = !beam.shafts().empty() && std::ranges::none_of(beam.shafts(), reaches_change);
    if (light.baked)
      traced_[index] = {{beam.shafts().begin(), beam.shafts().end()},
                        {beam.obstacles().begin(), beam.obstacles().end()}};
  }

  void gather() {
    for (const Traced& light : traced_) arrivals_.add(light.shafts, light.obstacles);
    arrivals_.sort();
  }

  void light(std::size_t block, std::size_t worker) {
    const World& world = scene_.world;
    Pixel* const texels = arrays_.baked_light.data();
    LightDesk& desk = desks_[worker];
    shaders_[worker].darken(scene_, world.blocks[block], texels);
    desk.gather(scene_, arrivals_, world.blocks[block]);
    for (const Tile& tile : world.blocks[block].tiles.of(world.tiles)) {
      desk.narrow(scene_, tile);
      desk.light(scene_, tile, world.rooms[home_of_[block]].ambience.amount(), texels, texels);
    }
  }

 private:
  struct Traced {
    std::vector<Shaft> shafts;
    std::vector<Obstacle> obstacles;
  };

  const Scene& scene_;
  WorldArrays& arrays_;
  Changes changes_;
  std::vector<Traced> traced_;
  std::vector<Index> home_of_;  // the room of each block
  Arrivals arrivals_;
  std::vector<Beam> beams_;
  std::vector<LightDesk> desks_;
  std::vector<CornerShader> shaders_;
};

}  // namespace

void bake(const Plan& plan, const Scene& scene, WorldArrays& arrays, Agenda& agenda) {
  const auto oven = std::make_shared<Oven>(plan, scene, arrays, agenda.workers.count());
  agenda.share_out(arrays.lights.size(), 16, std::bind_front(&Oven::trace, oven));
  agenda.steps.emplace_back([oven] { oven->gather(); });
  agenda.share_out(arrays.blocks.size(), 16, std::bind_front(&Oven::light, oven));
}

}  // namespace liminal::compiler
