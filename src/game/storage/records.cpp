#include "game/storage/records.hpp"

#include <format>
#include <nlohmann/json.hpp>

#include "liminal/error.hpp"

namespace liminal {
namespace {

using nlohmann::json;

constexpr int kRecordVersion = 1;
constexpr int kDeepest = 16;
constexpr auto kButtons =
    std::to_array({&Command::run, &Command::jump, &Command::crouch, &Command::use, &Command::switch_flashlight});

std::string stamped(json record, std::string_view kind, int indent = -1) {
  record["format"] = std::format("liminal {}", kind);
  record["version"] = kRecordVersion;
  return record.dump(indent, ' ', false, json::error_handler_t::replace) + '\n';
}

template <class Read>
auto parse_record(std::string_view text, const std::string& where, std::string_view kind, Read read) try {
  const json record = json::parse(text, [&](int depth, json::parse_event_t, json&) {
    if (depth > kDeepest) throw InputError(where, "it is damaged: it is nested too deeply");
    return true;
  });
  if (record.at("format") != std::format("liminal {}", kind))
    throw InputError(where, std::format("it holds no {}", kind));
  if (record.at("version") > kRecordVersion || !record.at("version").is_number())
    throw InputError(where, "it is from a newer Liminal, which is needed to read it");
  return read(record);
} catch (const json::exception& error) {
  const std::string_view cause = error.what();
  throw InputError(where, std::format("it is damaged: {}", cause.substr(cause.find(']') + 2, 200)));
}

template <class T>
T whole_number(const json& value, const std::string& where) {
  if (!value.is_number_integer() || !std::in_range<T>(value.get<std::int64_t>()))
    throw InputError(where, "it is damaged: a number is out of range");
  return value.get<T>();
}

json json_of(const Snapshot& snapshot) {
  return {{"layout", snapshot.layout}, {"parts", snapshot.parts}, {"hash", snapshot.checksum()}};
}

Snapshot snapshot_from(const json& record, const std::string& where) {
  Snapshot snapshot{whole_number<std::uint32_t>(record.at("layout"), where)};
  record.at("parts").get_to(snapshot.parts);
  if (record.at("hash") != snapshot.checksum())
    throw InputError(where, "it is damaged: its numbers do not match their hash");
  return snapshot;
}

// Runs of equal commands, as [ticks, forward, right, turn, look, buttons].
json json_of(std::span<const Command> commands) {
  json runs = json::array();
  while (!commands.empty()) {
    const Command command = commands.front();
    const auto ticks = static_cast<std::size_t>(
        std::ranges::find_if(commands, [&](const Command& next) { return next != command; }) - commands.begin());
    unsigned buttons = 0;
    for (unsigned bit = 0; bit < kButtons.size(); ++bit) buttons |= (command.*kButtons[bit] ? 1U : 0U) << bit;
    runs.push_back({ticks, command.forward, command.right, command.turn_left, command.look_up, buttons});
    commands = commands.subspan(ticks);
  }
  return runs;
}

std::vector<Command> commands_from(const json& runs, std::size_t& total, const std::string& where) {
  std::vector<Command> commands;
  for (const json& run : runs) {
    const auto ticks = whole_number<std::uint32_t>(run.at(0), where);
    total += ticks;
    if (total > Replay::kMostCommands) throw InputError(where, "it is longer than the limit of ten hours");
    Command command{whole_number<std::int8_t>(run.at(1), where), whole_number<std::int8_t>(run.at(2), where),
                    whole_number<std::int16_t>(run.at(3), where), whole_number<std::int16_t>(run.at(4), where)};
    for (unsigned bit = 0; bit < kButtons.size(); ++bit)
      command.*kButtons[bit] = (whole_number<unsigned>(run.at(5), where) >> bit & 1U) != 0;
    commands.insert(commands.end(), ticks, command);
  }
  return commands;
}

}  // namespace

std::string to_text(const Settings& settings) {
  json record;
  for (const Dial& dial : dials())
    record[dial.id] = dial.is_switch() ? json(dial.get(settings) != 0) : json(std::lround(dial.get(settings)));
  for (const Binding& binding : settings.bindings.all())
    record["keys"][binding.id] = json::array({binding.key, binding.pad});
  return stamped(record, "settings", 2);
}

Settings parse_settings(std::string_view text, const std::string& where) {
  return parse_record(text, where, "settings", [](const json& record) {
    Settings settings;
    for (const Dial& dial : dials()) {
      if (!record.contains(dial.id)) continue;
      const json& value = record.at(dial.id);
      dial.set(settings, value.is_boolean() ? static_cast<float>(value.get<bool>())
                                            : static_cast<float>(std::clamp(value.get<double>(), -1e6, 1e6)));
    }
    for (const Binding& binding : settings.bindings.all()) {
      if (!record.contains("keys") || !record.at("keys").contains(binding.id)) continue;
      for (const json& button : record.at("keys").at(binding.id))
        settings.bindings.bind(binding.action, button.get<std::string>());
    }
    return settings;
  });
}

std::string to_text(const Save& save) {
  json record{{"level", save.level}, {"kept", save.kept}, {"reached", json::array()}};
  for (const auto& [level, title] : save.reached) record["reached"].push_back({{"level", level}, {"title", title}});
  if (save.snapshot) record["snapshot"] = json_of(*save.snapshot);
  return stamped(record, "save");
}

Save parse_save(std::string_view text, const std::string& where) {
  return parse_record(text, where, "save", [&](const json& record) {
    Save save{record.at("level").get<std::string>()};
    for (const auto& [name, count] : record.at("kept").items())
      save.kept[name] = whole_number<std::int32_t>(count, where);
    for (const json& entry : record.at("reached"))
      save.reached.push_back({entry.at("level").get<std::string>(), entry.at("title").get<std::string>()});
    if (record.contains("snapshot")) save.snapshot = snapshot_from(record.at("snapshot"), where);
    return save;
  });
}

std::string to_text(const Replay& replay) {
  json record{{"source", replay.source}, {"takes", json::array()}, {"map", replay.map}, {"iwad", replay.iwad}};
  const auto& [seed, rooms, strangeness, loops, theme, hall] = replay.generating;
  record["generating"] = {
      {"rooms", rooms}, {"strangeness", strangeness}, {"loops", loops}, {"theme", theme}, {"hall", hall}};
  for (const Take& take : replay.takes)
    record["takes"].push_back({{"level", take.level},
                               {"start", json_of(take.start)},
                               {"commands", json_of(take.commands)},
                               {"hash", take.hash}});
  return stamped(record, "replay");
}

Replay parse_replay(std::string_view text, const std::string& where) {
  return parse_record(text, where, "replay", [&](const json& record) {
    Replay replay{record.at("source").get<std::string>(), {}, record.value("map", ""), record.value("iwad", "")};
    if (record.contains("generating")) {
      const json& given = record.at("generating");
      const auto share = [&](const char* key) {
        return static_cast<float>(std::clamp(given.at(key).get<double>(), 0.0, 1.0));
      };
      replay.generating = {.rooms = whole_number<int>(given.at("rooms"), where),
                           .strangeness = share("strangeness"),
                           .loops = share("loops"),
                           .theme = given.at("theme").get<std::string>(),
                           .hall = given.at("hall").get<bool>()};
    }
    for (std::size_t total = 0; const json& take : record.at("takes")) {
      replay.takes.push_back({take.at("level").get<std::string>(), snapshot_from(take.at("start"), where),
                              commands_from(take.at("commands"), total, where),
                              whole_number<std::uint32_t>(take.at("hash"), where)});
    }
    return replay;
  });
}

}  // namespace liminal
