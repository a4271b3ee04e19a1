#include "sim/rules.hpp"

#include <algorithm>
#include <utility>

#include "core/random.hpp"
#include "core/sprites.hpp"
#include "sim/contains.hpp"
#include "sim/motions.hpp"
#include "sim/senses.hpp"

namespace liminal {
namespace {

class Judge {
 public:
  Judge(const Scene& scene, const Player& player, const Deeds& deeds, Index last_room)
      : scene_(scene), world_(scene.world), player_(player), deeds_(deeds), last_room_(last_room) {}

  [[nodiscard]] bool holds(const Condition& condition) const { return is_so(condition) != condition.negated; }

 private:
  [[nodiscard]] Index room_of(const Pose& pose) const { return world_.cells[pose.cell].room; }

  [[nodiscard]] bool is_so(const Condition& condition) const {
    using enum Condition::Kind;
    const auto subjects = condition.subjects.of(world_.subjects);
    const auto agents = condition.agents.of(world_.subjects);
    const auto has = [&](Index index) { return contains(subjects, index, &Subject::index); };
    const auto any = [&](auto test) { return std::ranges::any_of(subjects, test); };
    const auto in_range = [&](float value) { return value >= condition.least && value <= condition.most; };
    const Pose& feet = player_.body.pose;
    switch (condition.kind) {
      case kCounter:
        return in_range(static_cast<float>(scene_.state.counters[condition.counter]));
      case kSize:
        return in_range(feet.scale);
      case kMirrored:
        return feet.mirrored;
      case kCarrying:
        return has(player_.carrying);
      case kEnter:
        return has(room_of(feet)) && !has(last_room_);
      case kLeave:
        return has(last_room_) && !has(room_of(feet));
      case kCross:
        return std::ranges::any_of(deeds_.faces,
                                   [&](Index face) { return face != kNone && has(world_.faces[face].side); });
      case kUse:
        return contains(subjects, deeds_.used);
      case kIn:
        if (agents.empty()) return has(room_of(feet));
        return std::ranges::any_of(agents, [&](Subject prop) {
          return scene_.state.prop_modes[prop.index].shown && has(room_of(scene_.state.props[prop.index]));
        });
      case kNear:
        return any([&](Subject prop) {
          return distance_to_prop(scene_, camera_of(scene_, player_).eye, prop.index, condition.most) < kInfinity;
        });
      case kSeen:
        return is_any_seen(scene_, camera_of(scene_, player_).eye, subjects);
      case kLookAt:
        return any(
            [&](Subject subject) { return is_looked_at(scene_, camera_of(scene_, player_), subject, condition.most); });
      case kLit:
        return any([&](Subject prop) { return in_range(light_from(agents, prop.index)); });
    }
    return false;
  }

  [[nodiscard]] float light_from(std::span<const Subject> lights, Index prop) const {
    float sum = 0;
    for (const Subject light : lights) sum += light_on(scene_, scene_.state.lights[light.index], prop);
    if (!lights.empty()) return sum;
    for (const Light& light : scene_.state.lights) sum += light_on(scene_, light, prop);
    return sum;
  }

  const Scene& scene_;
  const World& world_;
  const Player& player_;
  const Deeds& deeds_;
  Index last_room_;
};

void change_light(Light& light, const Effect& effect) {
  if (effect.kind == Effect::Kind::kColour) light.colour = effect.colour;
  if (effect.kind == Effect::Kind::kFlicker) light.flicker = effect.amount;
  if (effect.kind != Effect::Kind::kDim) return;
  light.goal = effect.amount;
  if (effect.seconds == 0) light.power = light.goal;
  light.fade = effect.seconds == 0 ? 0 : std::abs(light.goal - light.power) * kTickSeconds / effect.seconds;
}

void change_prop(const Scene& scene, Player& player, const Effect& effect) {
  const Index prop = effect.subject.index;
  const bool is_put = effect.kind == Effect::Kind::kPut;
  if (player.carrying == prop && (is_put || effect.amount == 0)) player.carrying = kNone;
  if (is_put) {
    scene.state.props[prop] = effect.place;
    scene.state.props[prop].z = scene.heights_of(effect.place.cell).floor;
  } else {
    scene.state.prop_modes[prop].shown = effect.amount != 0;
  }
}

void change_counter(std::int32_t& counter, const Effect& effect, std::uint32_t luck) {
  auto number = static_cast<std::int32_t>(effect.amount);
  if (effect.kind == Effect::Kind::kAdd) number += counter;
  if (effect.kind == Effect::Kind::kRoll)
    number = 1 + static_cast<std::int32_t>(Random(luck).below(static_cast<std::uint32_t>(number)));
  counter = std::clamp(number, -Rule::kLargestCount, Rule::kLargestCount);
}

void apply(const Scene& scene, const Movement& movement, Player& player, Index index, Audience* audience) {
  using enum Effect::Kind;
  const State& state = scene.state;
  const Effect& effect = scene.world.effects[index];
  const Index subject = effect.subject.index;
  switch (effect.kind) {
    case kLink:
      state.portals[subject] = effect.other;
      return;
    case kMove:
      return force_motion(scene, effect.other);
    case kDim:
    case kColour:
    case kFlicker:
      return change_light(state.lights[subject], effect);
    case kChange:
      state.textures[subject] = effect.other;
      return;
    case kShow:
    case kPut:
      return change_prop(scene, player, effect);
    case kStart:
      if (effect.subject.kind == Subject::Kind::kSound) state.sounding[subject] = effect.amount != 0 ? 1 : 0;
      if (effect.subject.kind == Subject::Kind::kProp) state.prop_modes[subject].following = effect.amount != 0;
      return;
    case kTeleport:
      return teleport(scene, movement, player, effect.place);
    case kSet:
    case kAdd:
    case kRoll:
      return change_counter(state.counters[effect.other], effect, signature_of(player.ticks, index));
    default:
      if (audience != nullptr) audience->present(effect);
  }
}

bool fires(const Rule& rule, RuleState& state, bool holds, bool is_event) {
  if (!holds || is_event) {
    state.held = 0;
    return holds;
  }
  const std::uint32_t held = state.held++;
  return held >= rule.lasting && (rule.every > 0 ? (held - rule.lasting) % rule.every == 0 : held == rule.lasting);
}

}  // namespace

void teleport(const Scene& scene, const Movement& movement, Player& player, const Pose& feet) {
  const Player before = std::exchange(player, spawn_player(scene, movement, feet));
  player.use_held = before.use_held;
  player.flashlight_on = before.flashlight_on;
  player.carrying = before.carrying;
  player.last_room = before.last_room;
  player.ticks = before.ticks;
}

void run_rules(const Scene& scene, const Movement& movement, Player& player, const Deeds& deeds, Audience* audience) {
  const World& world = scene.world;
  if (world.rules.empty()) return;
  const Judge judge(scene, player, deeds, std::exchange(player.last_room, world.cells[player.body.pose.cell].room));
  for (std::size_t i = 0; i < world.rules.size(); ++i) {
    const Rule& rule = world.rules[i];
    RuleState& state = scene.state.rules[i];
    const auto conditions = rule.conditions.of(world.conditions);
    const bool holds =
        !state.spent && std::ranges::all_of(conditions, [&](const Condition& one) { return judge.holds(one); });
    if (fires(rule, state, holds, std::ranges::any_of(conditions, &Condition::is_event)) && state.due == 0) {
      state.due = player.ticks + rule.delay;
      state.spent = rule.once;
    }
    if (state.due != player.ticks) continue;
    state.due = 0;
    for (Index effect = 0; effect < rule.effects.count; ++effect)
      apply(scene, movement, player, rule.effects.first + effect, audience);
    const auto moves_prop = [](const Effect& effect) {
      return effect.kind == Effect::Kind::kShow || effect.kind == Effect::Kind::kPut;
    };
    if (std::ranges::any_of(rule.effects.of(world.effects), moves_prop)) follow_props(scene);
  }
  for (const Index index : world.varying) {
    Light& light = scene.state.lights[index];
    light.power = std::clamp(light.goal, light.power - light.fade, light.power + light.fade);
  }
}

bool is_awaited(const Scene& scene, Subject subject) {
  const World& world = scene.world;
  const auto awaits = [&](const Condition& condition) {
    return condition.kind == Condition::Kind::kUse && contains(condition.subjects.of(world.subjects), subject);
  };
  for (std::size_t i = 0; i < world.rules.size(); ++i) {
    if (!scene.state.rules[i].spent && std::ranges::any_of(world.rules[i].conditions.of(world.conditions), awaits))
      return true;
  }
  return false;
}

}  // namespace liminal
