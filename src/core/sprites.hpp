// Which things reach into which cells.
#pragma once

#include <algorithm>

#include "liminal/world.hpp"

namespace liminal {

inline std::span<const Sprite> prop_sprites_in(const Scene& scene, Index cell) {
  if (scene.state.prop_sprites.empty()) return {};
  return std::ranges::equal_range(scene.state.prop_sprites, cell, {},
                                  [](const Sprite& sprite) { return sprite.pose.cell; });
}

/// Calls `visit(sprite, thing)` for everything in a cell.
void for_each_sprite(const Scene& scene, Index cell, auto visit) {
  const World& world = scene.world;
  for (const Sprite& sprite : world.cells[cell].sprites.of(world.sprites)) visit(sprite, world.things[sprite.thing]);
  for (const Sprite& sprite : prop_sprites_in(scene, cell)) visit(sprite, world.things[sprite.thing]);
}

/// Calls `visit(thing, centre, radius)` for each pillar in the pose's cell, in the pose's frame.
void for_each_pillar(const Scene& scene, const Pose& pose, auto visit) {
  for_each_sprite(scene, pose.cell, [&](const Sprite& sprite, const Thing& thing) {
    if (thing.shape != Shape::kPillar) return;
    visit(sprite.thing, pose.local_point(sprite.pose.position), thing.size.x / 2 * sprite.pose.scale / pose.scale);
  });
}

/// Calls `visit(face)` for a face, which may be none, and those under it, if they have a sheet that now shows.
void for_each_sheet(const Scene& scene, Index first, auto visit) {
  for (Index index = first; index != kNone; index = scene.world.faces[index].under) {
    if (scene.shown(scene.world.faces[index].sheet.texture) != kNone) visit(scene.world.faces[index]);
  }
}

/// Lists a thing at `pose` in each cell that it reaches into, as far as there is room. Returns how many.
std::size_t find_sprites(const Scene& scene, Index thing, const Pose& pose, std::span<Sprite> sprites);

/// Brings `State::prop_sprites`, and the lights that ride on props, up to date with `State::props`.
void follow_props(const Scene& scene);

}  // namespace liminal
