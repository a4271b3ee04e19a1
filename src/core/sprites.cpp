#include "core/sprites.hpp"

#include "core/surroundings.hpp"

namespace liminal {

std::size_t find_sprites(const Scene& scene, Index thing, const Pose& pose, std::span<Sprite> sprites) {
  const float reach = scene.world.things[thing].reach();
  BoundedVector<Sprite> found(sprites);
  found.push({thing, pose});
  // A thing may poke through a doorway or a portal, but not into a mirror: its reflection would poke back out.
  const auto is_way_on = [&](const Border& border) {
    return border.exit.portal == nullptr || border.exit.portal->to != scene.world.faces[border.exit.edge.face].side;
  };
  NearbyWedges memory;
  walk_surroundings(scene, pose, reach, Traveller::kSight, memory, is_way_on, [&](const Pose& there) {
    const auto is_same = [&](const Sprite& known) {
      return known.pose.cell == there.cell && length(known.pose.position - there.position) < 0.01F * there.scale;
    };
    if (found.spare() > 0 && std::ranges::none_of(found.items(), is_same)) found.push({thing, there});
  });
  return found.size();
}

void follow_props(const Scene& scene) {
  const State& state = scene.state;
  std::size_t used = 0;
  for (std::size_t i = 0; i < state.props.size(); ++i) {
    if (!state.prop_modes[i].shown) continue;
    used += find_sprites(scene, scene.world.props[i].thing, state.props[i],
                         state.prop_sprites.subspan(used, Prop::kMostSprites));
  }
  std::ranges::sort(state.prop_sprites.first(used), {},
                    [](const Sprite& sprite) { return std::pair(sprite.pose.cell, sprite.thing); });
  std::ranges::fill(state.prop_sprites.subspan(used), Sprite{});
  for (Light& light : state.lights) {
    if (light.prop == kNone) continue;
    light.pose = state.props[light.prop];
    const Heights room = scene.heights_of(light.pose.cell);
    light.pose.z =
        std::min(light.pose.z + light.lift * light.pose.scale, room.ceiling - (room.ceiling - room.floor) / 64);
    if (!state.prop_modes[light.prop].shown) light.pose.cell = kNone;
  }
}

}  // namespace liminal
