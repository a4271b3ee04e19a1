// What each fuzz target does with its bytes. The tests replay fuzz/inputs/ through the same code.
#pragma once

#include <cstring>
#include <sstream>

#include "board/pack.hpp"
#include "formats/io.hpp"
#include "formats/pack.hpp"
#include "formats/pictures.hpp"
#include "game/storage/records.hpp"
#include "liminal/check.hpp"
#include "liminal/route.hpp"
#include "support/wad_builder.hpp"

namespace liminal::test {

/// Rooms, walls, pillars and portals on a lattice so coarse that they often touch, cross and coincide.
inline Plan plan_from_bytes(std::string_view bytes) {
  const auto next = [&] {
    const unsigned byte = bytes.empty() ? 0 : static_cast<unsigned char>(bytes.front());
    bytes.remove_prefix(bytes.empty() ? 0 : 1);
    return byte;
  };
  const auto coordinate = [&] {
    const unsigned byte = next();
    return (byte & 15U) + (byte >> 4U) * (byte < 128 ? 0 : 3e-4);
  };
  const auto point = [&] { return Point{coordinate(), coordinate()}; };
  Plan plan{.where = "fuzz", .materials = {{.image = Image(1, 1)}}, .lenient = next() % 2 == 0};
  while (!bytes.empty()) {
    const unsigned kind = next();
    if (kind % 4 == 0) {
      Plan::Room& room = plan.rooms.emplace_back(
          Plan::Room{.heights = {static_cast<float>(kind >> 6U) / 2, 3}, .layer = static_cast<int>(next() % 4)});
      for (unsigned corner = 0; corner < 3 + kind / 4 % 4; ++corner) room.outline.push_back(point());
    } else if (kind % 4 == 1) {
      plan.lines.push_back({.from = point(), .to = point()});
    } else if (kind % 4 == 2) {
      plan.pillars.push_back({.place = {.at = point()}, .radius = static_cast<float>(kind) / 100});
    } else {
      plan.sides.push_back({.from = point(), .to = point()});
      const auto last = static_cast<Index>(plan.sides.size() - 1);
      plan.portals.push_back({.from = last, .to = next() % (last + 1), .mirrored = kind > 127});
    }
  }
  return plan;
}

/// Goes on from a snapshot of fuzz/inputs/toml/rules.
inline bool plays_on(const Snapshot& snapshot, std::span<const Command> commands) {
  static const Level kLevel =
      compile(parse_level(read_file(LIMINAL_SOURCE_DIR "/fuzz/inputs/toml/rules"), "rules"), {.surfaces = false});
  std::optional<liminal::Run> run = restore(kLevel, snapshot);
  for (std::size_t tick = 0; run && tick < 60; ++tick)
    run->tick(tick < commands.size() ? commands[tick] : Command{.forward = 127});
  return run.has_value();
}

/// The same with the numbers that follow in `text`, since a changed snapshot never gets past its checksum.
inline bool plays_on_with(const std::string& text) {
  Snapshot snapshot =
      parse_save(read_file(LIMINAL_SOURCE_DIR "/fuzz/inputs/save/seed"), "seed").snapshot.value_or(Snapshot());
  std::istringstream words(text);
  std::size_t place = 0;
  double number = 0;
  for (std::string part; words >> part >> place >> number && place < 1000;) {
    std::vector<double>& numbers = snapshot.parts[part];
    numbers.resize(std::max(numbers.size(), place + 1));
    numbers[place] = number;
  }
  return plays_on(snapshot, {});
}

/// A web pack, given the checksum that its bytes now have.
inline Plan plan_from_pack(std::string bytes) {
  constexpr std::size_t kBody = 20;
  bytes.resize(std::max(bytes.size(), kBody));
  const std::uint32_t sum = Pack::checksum_of(std::string_view(bytes).substr(kBody));
  std::memcpy(&bytes[kBody - sizeof sum], &sum, sizeof sum);
  const Pack pack(bytes, "fuzz");
  const std::optional<Story> story = pack.story();
  return pack.level(story ? story->levels.front() : Pack::kOnlyLevel);
}

/// A board trusts the items of a pack whose checksum is right, so this goes only as far as finding its arrays.
inline bool opens_on_board(const std::string& body) {
  constexpr std::size_t kHeadWords = sizeof(board::Head) / sizeof(std::uint32_t);
  std::vector<std::uint32_t> words(kHeadWords + body.size() / sizeof(std::uint32_t));
  const std::span rest = std::span(words).subspan(kHeadWords);
  std::copy_n(body.begin(), rest.size_bytes(), reinterpret_cast<char*>(rest.data()));
  std::ranges::copy(std::bit_cast<std::array<std::uint32_t, kHeadWords>>(board::head_for(rest)), words.begin());
  auto contents = board::open_pack(std::as_bytes(std::span(words)));
  if (!contents) return false;
  board::for_each_array(*contents, [&](auto items) {
    if (std::as_bytes(items).data() + items.size_bytes() > std::as_bytes(rest).data() + rest.size_bytes()) std::abort();
  });
  return true;
}

inline Plan plan_for(const std::string& target, const std::string& bytes) {
  if (target == "compiler") return plan_from_bytes(bytes);
  if (target == "pack") return plan_from_pack(bytes);
  return parse_plan(target == "udmf" ? wad_of({{"MAP01", ""}, {"TEXTMAP", bytes}}) : bytes, "/nowhere/fuzz." + target);
}

/// Returns whether the input was a whole level or picture. Anything but that or an `InputError` is a fault.
inline bool fuzz(const std::string& target, const std::string& bytes) try {
  if (target == "xpm") return parse_xpm(bytes, "fuzz").area() > 0;
  if (target == "settings") return parse_settings(bytes, "fuzz").fov > 0;
  if (target == "save") return plays_on(parse_save(bytes, "fuzz").snapshot.value_or(Snapshot()), {});
  if (target == "snapshot") return plays_on_with(bytes);
  if (target == "board") return opens_on_board(bytes);
  if (target == "replay")
    return std::ranges::all_of(parse_replay(bytes, "fuzz").takes,
                               [](const Take& take) { return plays_on(take.start, take.commands); });
  const Level level = compile(plan_for(target, bytes), {.surfaces = false});
  if (level.world.cells.size() > 2000) return true;
  liminal::Run run(level, level.start);
  for (int tick = 0; tick < 40 && !level.world.rules.empty(); ++tick)
    run.tick({.forward = 127, .turn_left = 900, .use = tick % 2 == 0});
  const auto last = static_cast<Index>(level.world.cells.size() - 1);
  find_route(run.scene(), level.movement, level.start, {last, level.world.edges_of(last).front().start});
  return check(level).rooms > 0;
} catch (const InputError&) {
  return false;
}

}  // namespace liminal::test
