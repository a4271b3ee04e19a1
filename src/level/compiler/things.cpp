#include <algorithm>

#include "core/surroundings.hpp"
#include "level/compiler/stages.hpp"

namespace liminal::compiler {
namespace {

bool is_same_sighting(const Pose& a, const Pose& b) {
  return a.cell == b.cell && a.mirrored == b.mirrored && length(a.position - b.position) < 1e-3F * a.scale;
}

// A picture may poke through a doorway or a portal, but not into a mirror: its reflection would poke back out.
std::vector<Pose> sightings(const Scene& scene, const Pose& home, float reach, std::span<Wedge> memory) {
  std::vector<Pose> found{home};
  walk_surroundings(scene, home, reach, Traveller::kSight, memory, [&](const Border& border) {
    const Exit& exit = border.exit;
    if (border.distance >= reach || exit.beyond == nullptr) return false;
    if (exit.portal != nullptr && exit.portal->to == scene.world.faces[exit.edge.face].side) return false;
    if (std::ranges::none_of(found, [&](const Pose& pose) { return is_same_sighting(pose, *exit.beyond); })) {
      found.push_back(*exit.beyond);
    }
    return true;
  });
  return found;
}

}  // namespace

void add_things(const Plan& plan, Level& level) {
  WorldArrays& arrays = level.arrays;
  Stage stage(level.world);
  std::vector<Wedge> memory(768);
  for (const Plan::Thing& thing : plan.things) {
    if (plan.lenient && !level.locate(thing.place.zone, thing.place.at)) continue;
    Pose home = nudged_inside(level.world, level.require(thing.place, "this thing"));
    home.z = 0;
    home.mirrored = thing.mirrored;
    const Vec2 size = plan.materials[thing.material].size * thing.scale;
    const float reach = size.x * std::max(std::abs(thing.pivot), std::abs(1 - thing.pivot));
    for (const Pose& pose : sightings(stage.scene(), home, reach, memory)) {
      arrays.sprites.push_back({static_cast<Index>(arrays.things.size()), pose});
    }
    arrays.things.push_back({.room = arrays.cells[home.cell].room,
                             .texture = thing.material,
                             .size = size,
                             .pivot = thing.pivot,
                             .elevation = thing.elevation,
                             .hangs = thing.hangs,
                             .glows = thing.glows});
  }
  std::ranges::stable_sort(arrays.sprites, {}, [](const Sprite& sprite) { return sprite.pose.cell; });
  for (Index i = 0; i < arrays.sprites.size(); ++i) {
    Slice& sprites = arrays.cells[arrays.sprites[i].pose.cell].sprites;
    if (sprites.count++ == 0) sprites.first = i;
  }
}

}  // namespace liminal::compiler
