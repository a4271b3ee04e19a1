#include "core/state.hpp"

#include <algorithm>

#include "core/sprites.hpp"

namespace liminal {

State starting_state(const World& world, Arena& arena) {
  const State state{.heights = arena.take<Heights>(world.rooms.size()),
                    .portals = arena.take<Index>(world.sides.size()),
                    .progress = arena.take<Progress>(world.motions.size()),
                    .props = arena.take<Pose>(world.props.size()),
                    .prop_sprites = arena.take<Sprite>(world.props.size() * Prop::kMostSprites),
                    .prop_modes = arena.take<PropMode>(world.props.size()),
                    .textures = arena.take<Index>(world.textures.size()),
                    .sounding = arena.take<std::uint8_t>(world.emitters.size()),
                    .counters = arena.take<std::int32_t>(world.counters.size()),
                    .rules = arena.take<RuleState>(world.rules.size()),
                    .lights = arena.take<Light>(world.lights.size())};
  if (!arena.fits()) return state;
  std::ranges::transform(world.rooms, state.heights.begin(), &Room::heights);
  std::ranges::transform(world.sides, state.portals.begin(), &Side::portal);
  std::ranges::transform(world.props, state.props.begin(), &Prop::home);
  std::ranges::transform(world.props, state.prop_modes.begin(), &Prop::mode);
  for (Index i = 0; i < world.textures.size(); ++i) state.textures[i] = world.textures[i].hidden ? kNone : i;
  std::ranges::transform(world.emitters, state.sounding.begin(), &Emitter::sounding);
  std::ranges::copy(world.counters, state.counters.begin());
  std::ranges::copy(world.lights, state.lights.begin());
  follow_props({world, state});
  return state;
}

}  // namespace liminal
