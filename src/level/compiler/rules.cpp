// Rules and sources of sound, from a plan's lists to the world's.
#include <algorithm>

#include "core/crossing.hpp"
#include "level/compiler/stages.hpp"
#include "liminal/player.hpp"

namespace liminal::compiler {
namespace {

constexpr Tone kTubeHum{.sound = Sound::kHum, .reach = 9};

bool changes_light(Effect::Kind kind) { return kind >= Effect::Kind::kDim && kind <= Effect::Kind::kFlicker; }

std::uint32_t in_ticks(float seconds) {
  return static_cast<std::uint32_t>(std::ceil(seconds * kTicksPerSecond - 1e-3F));
}

template <class T>
Slice since(std::size_t first, const std::vector<T>& items) {
  return {static_cast<Index>(first), static_cast<Index>(items.size() - first)};
}

class RuleBuilder {
 public:
  RuleBuilder(const Plan& plan, const Furniture& furniture, Level& level)
      : plan_(plan), furniture_(furniture), level_(level), arrays_(level.arrays) {}

  void add(const Plan::Rule& rule) {
    const std::size_t first_condition = arrays_.conditions.size();
    for (const auto& [test, subjects, agents] : rule.conditions) {
      Condition& condition = arrays_.conditions.emplace_back(test);
      condition.subjects = list(subjects, false);
      condition.agents = list(agents, test.kind == Condition::Kind::kLit);
    }
    std::ranges::stable_sort(std::span(arrays_.conditions).subspan(first_condition), {}, &Condition::kind);
    const std::size_t first_effect = arrays_.effects.size();
    for (const Plan::Effect& effect : rule.effects) add(effect);
    arrays_.rules.push_back({since(first_condition, arrays_.conditions), since(first_effect, arrays_.effects),
                             in_ticks(rule.lasting), in_ticks(rule.every), in_ticks(rule.delay), rule.once});
  }

  void add_emitters() {
    for (const Plan::Emitter& given : plan_.emitters) {
      const Pose pose = given.place ? pose_at(level_, *given.place, "this sound") : Pose{};
      arrays_.emitters.push_back({given.tone, pose, in_ticks(given.every), kNone, given.sounding});
    }
    for (std::size_t i = 0; i < plan_.lights.size(); ++i) {
      const Index light = furniture_.lights[i];
      Tone hum = kTubeHum;
      hum.volume = plan_.lights[i].hum.value_or(plan_.lights[i].kind == Light::Kind::kPanel ? 1 : 0);
      if (hum.volume > 0) arrays_.emitters.push_back({.tone = hum, .pose = arrays_.lights[light].pose, .light = light});
    }
  }

  // A light takes its bounce with it.
  void list_varying_lights() {
    std::vector<bool> is_changed(arrays_.lights.size());
    for (const Effect& effect : arrays_.effects) {
      if (changes_light(effect.kind)) is_changed[effect.subject.index] = true;
    }
    for (Index i = 0; i < arrays_.lights.size(); ++i) {
      Light& light = arrays_.lights[i];
      if (!is_changed[light.kind == Light::Kind::kBounce ? i - 1 : i] && light.flicker == 0) continue;
      light.baked = false;
      arrays_.varying.push_back(i);
    }
  }

 private:
  [[nodiscard]] Subject compiled(Subject subject, bool as_light) const {
    if (as_light) return {subject.kind, furniture_.lights[subject.index]};
    if (subject.kind < Subject::Kind::kLight) return subject;
    return {Subject::Kind::kProp, furniture_.props.at({subject.kind, subject.index})};
  }

  Slice list(const std::vector<Subject>& subjects, bool as_lights) {
    const std::size_t first = arrays_.subjects.size();
    for (const Subject subject : subjects) arrays_.subjects.push_back(compiled(subject, as_lights));
    return since(first, arrays_.subjects);
  }

  void add(const Plan::Effect& given) {
    Effect effect = given.deed;
    if (given.place) effect.place = pose_at(level_, *given.place, "this place");
    if (effect.kind == Effect::Kind::kMove) {
      effect.other = static_cast<Index>(arrays_.motions.size());
      arrays_.motions.push_back(given.motion);
    }
    if (given.subjects.empty()) arrays_.effects.push_back(effect);
    for (const Subject subject : given.subjects) {
      Effect& one = arrays_.effects.emplace_back(effect);
      one.subject = compiled(subject, changes_light(effect.kind));
      if (one.kind == Effect::Kind::kColour)
        one.colour = one.colour * one.colour * plan_.lights[subject.index].brightness;
      if (one.kind == Effect::Kind::kShow && subject.kind == Subject::Kind::kPicture)
        one = {Effect::Kind::kChange, subject, one.amount != 0 ? subject.index : kNone};
    }
  }

  const Plan& plan_;
  const Furniture& furniture_;
  Level& level_;
  WorldArrays& arrays_;
};

}  // namespace

std::vector<Subject> handled_by_rules(const Plan& plan) {
  std::vector<Subject> handled;
  const auto take = [&](const std::vector<Subject>& subjects) {
    handled.insert(handled.end(), subjects.begin(), subjects.end());
  };
  for (const Plan::Rule& rule : plan.rules) {
    for (const Plan::Condition& condition : rule.conditions) {
      take(condition.subjects);
      if (condition.test.kind != Condition::Kind::kLit) take(condition.agents);
    }
    for (const Plan::Effect& effect : rule.effects) {
      if (!changes_light(effect.deed.kind)) take(effect.subjects);
    }
  }
  return handled;
}

void add_rules(const Plan& plan, const Furniture& furniture, Level& level) {
  level.texts = plan.texts;
  for (const auto& [name, start] : plan.counters) {
    level.counter_names.push_back(name);
    level.arrays.counters.push_back(start);
  }
  RuleBuilder builder(plan, furniture, level);
  for (const Plan::Rule& rule : plan.rules) builder.add(rule);
  builder.add_emitters();
  builder.list_varying_lights();
}

}  // namespace liminal::compiler
