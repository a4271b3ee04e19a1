// Counters and rules.
#include <format>

#include "formats/text.hpp"
#include "formats/toml/reader.hpp"

namespace liminal::toml_format {
namespace {

using Part = Subject::Kind;

constexpr Limits kCount{-Rule::kLargestCount, Rule::kLargestCount};
constexpr Limits kSeconds{0, 1e5};
constexpr std::size_t kLongestText = 2000;
constexpr std::size_t kMostMentions = 1'000'000;
constexpr float kUsualLitLevel = 0.05F;
constexpr float kUsualNearness = 1.5F;
constexpr float kUsualGaze = 12;

// The kinds of part that a key may name.
struct Wanted {
  std::string_view noun;
  std::vector<Part> kinds;
};

const Wanted kRooms{"room or zone", {Part::kRoom}};
const Wanted kLights{"light", {Part::kLight}};
const Wanted kProps{"thing, pillar or light", {Part::kThing, Part::kPillar, Part::kLight}};
const Wanted kShowable{"thing, pillar, light or picture", {Part::kThing, Part::kPillar, Part::kLight, Part::kPicture}};
const Wanted kVisible{"thing, pillar, light, picture or room",
                      {Part::kThing, Part::kPillar, Part::kLight, Part::kPicture, Part::kRoom}};
const Wanted kStartable{"sound or thing", {Part::kSound, Part::kThing}};

// What each name stands for. Several parts may share one, and a room with stairs is several.
class Directory {
 public:
  explicit Directory(Reading& reading) : reading_(reading) {
    const Plan& plan = reading.plan;
    add(Part::kRoom, plan.rooms);
    add(Part::kThing, plan.things);
    add(Part::kPillar, plan.pillars);
    add(Part::kLight, plan.lights);
    add(Part::kSound, plan.emitters);
    for (const Plan::Line& line : plan.lines) {
      if (!line.name.empty()) parts_[line.name].push_back({Part::kPicture, line.left.face.sheet.texture});
    }
    for (Index room = 0; room < plan.rooms.size(); ++room)
      zones_[plan.zones[plan.rooms[room].zone]].push_back({Part::kRoom, room});
  }

  /// Nothing if the name is not known.
  [[nodiscard]] std::vector<Subject> matching(const std::string& name, const Wanted& wanted) const {
    std::vector<Subject> found;
    for (const auto* names : {&parts_, &zones_}) {
      const auto entry = names->find(name);
      if (entry == names->end() || !found.empty()) continue;
      std::ranges::copy_if(entry->second, std::back_inserter(found),
                           [&](Subject subject) { return std::ranges::contains(wanted.kinds, subject.kind); });
    }
    return found;
  }

  std::vector<Subject> find(const Value& names, const Wanted& wanted, bool or_sides = false) {
    std::vector<Subject> all;
    for (const Value& name : names.one_or_more()) {
      std::vector<Subject> found = matching(name.name(), wanted);
      if (found.empty() && or_sides &&
          (wanted.kinds.empty() || name.name().contains('.') || reading_.sides.contains(name.name())))
        found = {{Part::kSide, reading_.side_named(name)}};
      if (found.empty()) complain(name, wanted);
      mentions_ += found.size();
      if (mentions_ > kMostMentions) name.reject("the rules pass the limit of naming a million parts");
      all.insert(all.end(), found.begin(), found.end());
    }
    return all;
  }

  std::vector<Subject> find_sides(const Value& names) { return find(names, {}, true); }

 private:
  void add(Part kind, const auto& items) {
    for (Index i = 0; i < items.size(); ++i) {
      if (!items[i].name.empty()) parts_[items[i].name].push_back({kind, i});
    }
  }

  [[noreturn]] void complain(const Value& name, const Wanted& wanted) const {
    std::vector<std::string> choices = keys_of(parts_);
    std::erase_if(choices, [&](const std::string& other) { return matching(other, wanted).empty(); });
    name.reject(
        std::format(R"(there is no {} called "{}"{})", wanted.noun, name.text(), suggestion(name.text(), choices)));
  }

  Reading& reading_;
  std::map<std::string, std::vector<Subject>> parts_;
  std::map<std::string, std::vector<Subject>> zones_;
  std::size_t mentions_ = 0;
};

class RuleReader {
 public:
  explicit RuleReader(Reading& reading) : reading_(reading), plan_(reading.plan), directory_(reading) {}

  void read_counters(const Value& table) {
    for (const auto& [name, value] : table.named_entries()) {
      if (name.empty() || name.find_first_of(" <>=!") != std::string::npos)
        value.reject("a counter's name should be one word, such as \"keys_found\"");
      counters_[name] = static_cast<Index>(plan_.counters.size());
      plan_.counters.push_back({name, count_of(value)});
    }
  }

  void read(const Table& table) {
    rule_ = {.where = table.where()};
    if (const auto when = table.find("when")) read_conditions(*when);
    for (const Value& test : table.find("if").transform(&Value::one_or_more).value_or(std::vector<Value>()))
      read_test(test);
    table.read("for", rule_.lasting, kSeconds);
    table.read("every", rule_.every, kSeconds);
    table.read("delay", rule_.delay, kSeconds);
    table.read("once", rule_.once);
    const auto events =
        std::ranges::count_if(rule_.conditions, [](const Plan::Condition& one) { return one.test.is_event(); });
    if (events > 0 && (rule_.lasting > 0 || rule_.every > 0))
      table.reject(
          R"("enter", "leave", "cross" and "use" are over at once, and so take no "for" or "every"; try "in" or "delay")");
    for (const Value& effect : table.require("then").one_or_more()) read_effect(effect);
    plan_.rules.push_back(std::move(rule_));
  }

 private:
  static std::int32_t count_of(const Value& value) {
    return value.node().is_boolean() ? static_cast<std::int32_t>(value.flag()) : value.whole_number(kCount);
  }

  [[nodiscard]] Index counter_named(const Value& source, const std::string& name) const {
    if (const auto known = counters_.find(name); known != counters_.end()) return known->second;
    source.reject(std::format(R"(there is no counter called "{}" under [counters]{})", name,
                              suggestion(name, keys_of(counters_))));
  }

  // Such as "key", "not key" or "laps >= 3".
  void read_test(const Value& value) {
    const std::string text = value.name();
    const std::size_t sign = std::min(text.find_first_of("<>=!"), text.size());
    const std::size_t after = std::min(text.find_first_not_of("<>=!", sign), text.size());
    const bool has_not = text.starts_with("not ");
    const std::string relation = sign == text.size() ? "!=" : text.substr(sign, after - sign);
    const auto number = sign == text.size() ? 0.0 : parse_number(text.substr(after)).value_or(0.5);
    if (number != std::floor(number) || std::abs(number) > kCount.most ||
        !std::ranges::contains(std::array{"=", "==", "!=", "<", "<=", ">", ">="}, relation))
      value.reject(std::format(R"("{}" should be such as "laps >= 3", "key" or "not key"; for several, give a list)",
                               value.text()));
    const std::string name(trimmed(std::string_view(text).substr(0, sign).substr(has_not ? 4 : 0)));
    Condition test{.negated = has_not != (relation == "!="), .counter = counter_named(value, name)};
    if (relation[0] != '<') test.least = static_cast<float>(relation == ">" ? number + 1 : number);
    if (relation[0] != '>') test.most = static_cast<float>(relation == "<" ? number - 1 : number);
    rule_.conditions.push_back({test});
  }

  void read_conditions(const Value& value) {
    std::vector<std::string> keys{"who", "by", "within", "level", "smaller_than", "larger_than", "mirrored"};
    for (const ConditionKey& key : kConditionKeys) keys.emplace_back(key.name);
    const Table when = value.table(keys);
    for (const auto& [name, kind, negated] : kConditionKeys) {
      if (const auto names = when.find(name)) rule_.conditions.push_back(condition_of(when, *names, {kind, negated}));
    }
    const auto needs = [&](std::string_view key, std::string_view one, std::string_view other) {
      if (when.find(key) && !when.find(one) && !when.find(other))
        when.reject(std::format(R"("{}" goes with "{}" or "{}")", key, one, other));
    };
    needs("who", "in", "outside");
    needs("by", "lit", "dark");
    needs("level", "lit", "dark");
    needs("within", "near", "look_at");
    if (when.find("smaller_than") || when.find("larger_than")) {
      Condition& size = rule_.conditions.emplace_back(Condition{Condition::Kind::kSize}).test;
      when.read("larger_than", size.least, {0, 100});
      when.read("smaller_than", size.most, {0, 100});
    }
    if (const auto mirrored = when.find("mirrored"))
      rule_.conditions.push_back({{Condition::Kind::kMirrored, !mirrored->flag()}});
  }

  Plan::Condition condition_of(const Table& when, const Value& names, Condition test) {
    using enum Condition::Kind;
    Plan::Condition condition;
    if (test.kind == kCross) {
      condition.subjects = directory_.find_sides(names);
    } else if (test.kind == kEnter || test.kind == kLeave || test.kind == kIn) {
      condition.subjects = directory_.find(names, kRooms);
    } else if (test.kind == kUse || test.kind == kSeen || test.kind == kLookAt) {
      condition.subjects = directory_.find(names, kVisible, test.kind != kUse);
    } else {
      condition.subjects = directory_.find(names, kProps);
    }
    if (const auto who = when.find("who"); who && test.kind == kIn) condition.agents = directory_.find(*who, kProps);
    if (const auto by = when.find("by"); by && test.kind == kLit) condition.agents = directory_.find(*by, kLights);
    if (test.kind == kLit) when.read("level", test.least = kUsualLitLevel, {1e-6, 1e4});
    if (test.kind == kNear || test.kind == kLookAt)
      when.read("within", test.most = test.kind == kNear ? kUsualNearness : kUsualGaze, {0.01, 100});
    condition.test = test;
    return condition;
  }

  Effect& add(Effect::Kind kind, std::vector<Subject> subjects = {}) {
    return rule_.effects.emplace_back(Effect{kind}, std::move(subjects)).deed;
  }

  void read_effect(const Value& value) {
    using Reader = void (RuleReader::*)(const Table&, const std::string&);
    struct Verb {
      std::vector<std::string> names;
      std::vector<std::string> keys;
      Reader read;
    };
    std::vector<std::string> play_keys = tone_keys();
    play_keys.emplace_back("from");
    // A portal has a key called "light", and so comes first.
    const std::vector<Verb> verbs{{{"portal"}, portal_keys(), &RuleReader::link},
                                  {{"unlink"}, {}, &RuleReader::unlink},
                                  {{"move"}, {"floor", "ceiling", "speed", "wait"}, &RuleReader::move},
                                  {{"open", "shut"}, {"speed", "wait"}, &RuleReader::move},
                                  {{"light"}, {"level", "over", "colour", "flicker"}, &RuleReader::light},
                                  {{"change"}, {"to"}, &RuleReader::change},
                                  {{"show", "hide", "start", "stop"}, {}, &RuleReader::switch_over},
                                  {{"put"}, {"zone", "at"}, &RuleReader::place},
                                  {{"teleport"}, {}, &RuleReader::place},
                                  {{"set", "roll"}, {"to"}, &RuleReader::count},
                                  {{"add"}, {"by"}, &RuleReader::count},
                                  {{"play"}, play_keys, &RuleReader::play},
                                  {{"say"}, {"for"}, &RuleReader::speak},
                                  {{"go", "end"}, {}, &RuleReader::speak}};
    const auto entries = value.named_entries();
    std::vector<std::string> all;
    for (const Verb& verb : verbs) {
      for (const std::string& name : verb.names) {
        all.push_back(name);
        if (!std::ranges::contains(entries, name, [](const auto& entry) { return entry.first; })) continue;
        std::vector<std::string> keys = verb.keys;
        keys.push_back(name);
        return (this->*verb.read)(value.table(keys), name);
      }
    }
    value.reject("this says nothing that a rule can do" +
                 suggestion(entries.empty() ? "" : entries.front().first, all));
  }

  void link(const Table& table, const std::string& verb) {
    const auto first = static_cast<Index>(plan_.portals.size());
    add_portal(table, table.require(verb), true, reading_);
    for (Index portal = first; portal < plan_.portals.size(); ++portal)
      add(Effect::Kind::kLink, {{Part::kSide, plan_.portals[portal].from}}).other = portal;
  }

  void unlink(const Table& table, const std::string& verb) {
    add(Effect::Kind::kLink, directory_.find_sides(table.require(verb)));
  }

  void move(const Table& table, const std::string& verb) {
    const std::size_t before = rule_.effects.size();
    for (const Subject subject : directory_.find(table.require(verb), kRooms)) {
      const Plan::Room& room = plan_.rooms[subject.index];
      Motion motion{subject.index, true, room.heights.floor, Plan::Trigger::kDoorSpeed};
      if (verb == "move") {
        motion = read_motion(table, subject.index);
      } else if (room.on_use == kNone) {
        continue;  // on a grid, a doorway has the same name as its door
      } else if (verb == "open") {
        motion.target = plan_.triggers[room.on_use].motions.front().target;
      }
      read_pace(table, motion);
      rule_.effects.push_back({.deed = {Effect::Kind::kMove}, .motion = motion});
    }
    if (rule_.effects.size() == before) table.reject("this room is not a door; give it door = true");
  }

  void light(const Table& table, const std::string& verb) {
    const std::vector<Subject> lights = directory_.find(table.require(verb), kLights);
    const std::size_t before = rule_.effects.size();
    if (const auto level = table.find("level")) {
      Effect& dim = add(Effect::Kind::kDim, lights);
      dim.amount = level->number(kLevelLimits);
      table.read("over", dim.seconds, kSeconds);
    }
    if (const auto colour = table.find("colour")) add(Effect::Kind::kColour, lights).colour = colour->colour();
    if (const auto flicker = table.find("flicker"))
      add(Effect::Kind::kFlicker, lights).amount = flicker->number({0, 1});
    if (rule_.effects.size() == before) table.reject(R"(give the light's new "level", "colour" or "flicker")");
  }

  void change(const Table& table, const std::string& verb) {
    for (const Value& name : table.require(verb).one_or_more()) {
      std::vector<Subject> changed = directory_.matching(name.name(), {"", {Part::kPicture}});
      if (changed.empty()) changed = {{Part::kPicture, reading_.materials.find(name)}};
      add(Effect::Kind::kChange, changed).other = reading_.materials.find(table.require("to"));
    }
  }

  void switch_over(const Table& table, const std::string& verb) {
    const bool is_showing = verb == "show" || verb == "hide";
    std::vector<Subject> subjects = directory_.find(table.require(verb), is_showing ? kShowable : kStartable);
    const auto cannot_start = [&](Subject one) {
      return one.kind == Part::kThing && !plan_.things[one.index].roaming.follows;
    };
    if (!is_showing) std::erase_if(subjects, cannot_start);
    if (subjects.empty())
      table.reject(R"(only a sound, or a thing that "follows", can start and stop; for others, use "show" and "hide")");
    add(is_showing ? Effect::Kind::kShow : Effect::Kind::kStart, subjects).amount =
        verb == "show" || verb == "start" ? 1 : 0;
  }

  void place(const Table& table, const std::string& verb) {
    const bool is_put = verb == "put";
    is_put ? add(Effect::Kind::kPut, directory_.find(table.require(verb), kProps)) : add(Effect::Kind::kTeleport);
    rule_.effects.back().place = reading_.place_of(is_put ? table : table.require(verb).table({"zone", "at", "angle"}));
  }

  void count(const Table& table, const std::string& verb) {
    for (const Value& name : table.require(verb).one_or_more()) {
      Effect& effect = add(verb == "add" ? Effect::Kind::kAdd : Effect::Kind::kSet);
      effect.other = counter_named(name, name.name());
      effect.amount = static_cast<float>(table.find(verb == "add" ? "by" : "to").transform(count_of).value_or(1));
      if (verb != "roll") continue;
      effect.kind = Effect::Kind::kRoll;
      effect.amount = static_cast<float>(table.require("to").whole_number({1, kCount.most}));
    }
  }

  void play(const Table& table, const std::string& verb) {
    const auto from = table.find("from");
    add(Effect::Kind::kPlay, from ? directory_.find(*from, kProps) : std::vector<Subject>()).tone =
        read_tone(table, table.require(verb), plan_);
  }

  void speak(const Table& table, const std::string& verb) {
    const std::string text(trimmed(table.require(verb).text()));
    if (text.size() > kLongestText) table.reject(std::format("a text may have at most {} characters", kLongestText));
    Effect& effect = add(verb == "say" ? Effect::Kind::kSay : Effect::Kind::kEnd);
    if (verb == "go") effect.kind = Effect::Kind::kGo;
    effect.other = plan_.add_text(text);
    table.read("for", effect.seconds, kSeconds);
  }

  Reading& reading_;
  Plan& plan_;
  Directory directory_;
  std::map<std::string, Index> counters_;
  Plan::Rule rule_;
};

}  // namespace

void read_rules(const Table& root, Reading& reading) {
  if (!root.find("counters") && !root.find("rule")) return;
  RuleReader reader(reading);
  if (const auto counters = root.find("counters")) reader.read_counters(*counters);
  for (const Table& table : root.tables("rule", {"when", "if", "for", "every", "delay", "once", "then"}))
    reader.read(table);
}

}  // namespace liminal::toml_format
