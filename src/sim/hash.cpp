#include <algorithm>

#include "core/random.hpp"
#include "liminal/player.hpp"

namespace liminal {
namespace {

class Hasher {
 public:
  explicit Hasher(const World& world) : world_(world) {}

  // Adding zero makes the two zeros of a float one.
  void amounts(auto... values) { hash = signature_of(hash, (values + 0.0F)...); }
  void counts(auto... values) { hash = signature_of(hash, static_cast<std::uint32_t>(values)...); }

  void place(const Pose& pose) {
    amounts(pose.position.x, pose.position.y, pose.z, pose.ahead.x, pose.ahead.y, pose.scale);
    counts(pose.mirrored, world_.cells[pose.cell].room);
  }

  std::uint32_t hash = 0;

 private:
  const World& world_;
};

void add_player(Hasher& hasher, const Player& player) {
  const Body& body = player.body;
  hasher.place(body.pose);
  hasher.amounts(body.velocity.x, body.velocity.y, body.rise_speed, player.yaw, player.pitch, player.eye_height);
  hasher.counts(body.grounded, body.crouched, body.jump_held, player.use_held, player.flashlight_on, player.carrying,
                player.last_room, player.ticks);
}

void add_furniture(Hasher& hasher, const Scene& scene, Index carried) {
  const auto& [world, state] = scene;
  for (Index i = 0; i < state.props.size(); ++i) {
    // Where the others are follows from the rest, and drawing leaves them between two ticks.
    if (world.props[i].round_trip == 0 && i != carried) hasher.place(state.props[i]);
    hasher.counts(state.prop_modes[i].shown, state.prop_modes[i].following);
  }
  for (const Index index : world.varying) {
    const Light& light = state.lights[index];
    if (light.kind != Light::Kind::kBounce)
      hasher.amounts(light.power, light.goal, light.fade, light.flicker, light.colour.r, light.colour.g,
                     light.colour.b);
  }
  for (std::size_t i = 0; i < world.emitters.size() && world.emitters[i].light == kNone; ++i)
    hasher.counts(state.sounding[i]);
  for (const Effect& effect : world.effects) {
    if (effect.kind == Effect::Kind::kChange) hasher.counts(state.textures[effect.subject.index] == effect.other);
  }
}

}  // namespace

// It leaves out the numbers of cells, lights and textures, which depend on how the level was compiled.
std::uint32_t hash_of(const Scene& scene, const Player& player) {
  const State& state = scene.state;
  Hasher hasher(scene.world);
  add_player(hasher, player);
  add_furniture(hasher, scene, player.carrying);
  for (const Heights& heights : state.heights) hasher.amounts(heights.floor, heights.ceiling);
  for (const Progress& progress : state.progress) {
    hasher.counts(progress.phase);
    hasher.amounts(progress.home, progress.waited);
  }
  for (const Index portal : state.portals) hasher.counts(portal);
  for (const std::int32_t counter : state.counters) hasher.counts(counter);
  for (const RuleState& rule : state.rules) hasher.counts(rule.held, rule.due, rule.spent);
  return hasher.hash;
}

}  // namespace liminal
