#include "formats/toml/rule_writer.hpp"

#include <format>

#include "formats/toml/vocabulary.hpp"

namespace liminal::toml_format {
namespace {

class RuleWriter {
 public:
  RuleWriter(const Plan& plan, Naming& naming) : plan_(plan), naming_(naming) {}

  std::string spell_all() {
    std::string text;
    for (const Plan::Emitter& emitter : plan_.emitters) {
      Entry entry = emitter.place ? naming_.facing(*emitter.place) : Entry();
      set_tone(entry.set("name", emitter.name, ""), emitter.tone).set("every", emitter.every, Plan::Emitter().every);
      text += entry.set("stopped", !emitter.sounding, false).under("[[sound]]");
    }
    Entry counters;
    for (const auto& [name, start] : plan_.counters) counters.set(spell(name), start);
    text += counters.under("[counters]");
    for (const Plan::Rule& rule : plan_.rules) text += entry_of(rule).under("[[rule]]");
    return text;
  }

 private:
  Spelt names_of(const std::vector<Subject>& subjects) {
    std::vector<std::string> names;
    std::set<std::string> seen;
    for (const Subject subject : subjects) {
      if (const auto [name, is_new] = seen.insert(naming_.name_of(subject)); is_new) names.push_back(*name);
    }
    return {names.size() == 1 ? spell(names.front()) : spell(names)};
  }

  Entry& set_tone(Entry& entry, const Tone& tone) const {
    entry.set("play", std::string(kSoundNames[std::to_underlying(tone.sound)])).set("volume", tone.volume, 1);
    entry.set("pitch", tone.pitch, 1).set("reach", tone.reach, Tone().reach);
    return tone.caption == kNone ? entry : entry.set("caption", plan_.texts[tone.caption]);
  }

  [[nodiscard]] std::string spell_test(const Condition& test) const {
    const bool has_least = test.least > -kInfinity;
    const char* const range = has_least ? ">=" : "<=";
    return std::format("{}{} {} {:.0f}", test.negated ? "not " : "", plan_.counters[test.counter].name,
                       test.least == test.most ? "==" : range, has_least ? test.least : test.most);
  }

  void set_condition(Entry& when, const Plan::Condition& condition, std::set<std::string_view>& given) {
    using enum Condition::Kind;
    const Condition& test = condition.test;
    // Two conditions may share one of these.
    const auto qualify = [&](std::string_view key, const auto& value) {
      if (given.insert(key).second) when.set(key, value);
    };
    if (test.kind == kMirrored) when.set("mirrored", !test.negated);
    if (test.kind == kSize) when.set("larger_than", test.least, -kInfinity).set("smaller_than", test.most, kInfinity);
    for (const auto& [name, kind, negated] : kConditionKeys) {
      if (kind == test.kind && negated == test.negated) when.set(name, names_of(condition.subjects));
    }
    if (!condition.agents.empty()) qualify(test.kind == kLit ? "by" : "who", names_of(condition.agents));
    if (test.kind == kLit) qualify("level", test.least);
    if (test.kind == kNear || test.kind == kLookAt) qualify("within", test.most);
  }

  Entry entry_of(const Plan::Rule& rule) {
    Entry when;
    std::vector<std::string> tests;
    std::set<std::string_view> given;
    for (const Plan::Condition& condition : rule.conditions) {
      condition.test.kind == Condition::Kind::kCounter ? tests.push_back(spell_test(condition.test))
                                                       : set_condition(when, condition, given);
    }
    std::vector<Entry> effects;
    for (const Plan::Effect& effect : rule.effects) effects.push_back(entry_of(effect));
    Entry entry;
    if (when.size() > 0) entry.set("when", when);
    entry.set("if", tests, {}).set("for", rule.lasting, 0).set("every", rule.every, 0).set("delay", rule.delay, 0);
    return entry.set("once", rule.once, false).set("then", effects);
  }

  Entry entry_of(const Plan::Effect& effect) {
    using enum Effect::Kind;
    const Effect& deed = effect.deed;
    const Spelt names = names_of(effect.subjects);
    const auto whole = static_cast<int>(deed.amount);
    Entry entry;
    switch (deed.kind) {
      case kLink:
        if (deed.other == kNone) return entry.set("unlink", names);
        return naming_.entry_of(plan_.portals[deed.other], "portal").set("one_way", true);
      case kMove:
        return set_motion(entry.set("move", naming_.name_of({Subject::Kind::kRoom, effect.motion.room})),
                          effect.motion);
      case kDim:
        return entry.set("light", names).set("level", deed.amount).set("over", deed.seconds, 0);
      case kColour:
        return entry.set("light", names).set("colour", deed.colour);
      case kFlicker:
        return entry.set("light", names).set("flicker", deed.amount);
      case kChange:
        return entry.set("change", names).set("to", naming_.material(deed.other));
      case kShow:
        return entry.set(whole != 0 ? "show" : "hide", names);
      case kStart:
        return entry.set(whole != 0 ? "start" : "stop", names);
      case kPut:
        return naming_.facing(effect.place.value_or(Plan::Place())).set("put", names);
      case kTeleport:
        return entry.set("teleport", naming_.facing(effect.place.value_or(Plan::Place())));
      case kSet:
      case kRoll:
        return entry.set(deed.kind == kSet ? "set" : "roll", plan_.counters[deed.other].name).set("to", whole);
      case kAdd:
        return entry.set("add", plan_.counters[deed.other].name).set("by", whole, 1);
      case kPlay:
        return effect.subjects.empty() ? set_tone(entry, deed.tone) : set_tone(entry, deed.tone).set("from", names);
      case kSay:
        return entry.set("say", plan_.texts[deed.other]).set("for", deed.seconds, 0);
      case kGo:
      case kEnd:
        return entry.set(deed.kind == kGo ? "go" : "end", plan_.texts[deed.other]);
    }
    return entry;
  }

  const Plan& plan_;
  Naming& naming_;
};

}  // namespace

Entry& set_motion(Entry& entry, const Motion& motion) {
  entry.set(motion.moves_ceiling ? "ceiling" : "floor", motion.target);
  return entry.set("speed", motion.speed).set("wait", motion.wait, kInfinity);
}

std::string spell_rules(const Plan& plan, Naming& naming) { return RuleWriter(plan, naming).spell_all(); }

}  // namespace liminal::toml_format
