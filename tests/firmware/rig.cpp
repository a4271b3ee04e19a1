// The desktop's side of `./dev board`. It works in the current folder, which holds level.pack.
//
//     liminal_rig prepare LEVEL [REPLAY]   writes walk.bin: the replay's first take, or else a minute's wandering
//     liminal_rig judge LEVEL              compares what the firmware wrote with the desktop, and prints its figures
#include <cstring>
#include <format>
#include <iostream>
#include <utility>

#include "formats/board/export.hpp"
#include "formats/io.hpp"
#include "game/run/run.hpp"
#include "game/storage/records.hpp"
#include "hosts/board/trace.hpp"
#include "level/cell_index.hpp"
#include "support/follower.hpp"
#include "support/strips.hpp"

namespace liminal::firmware {
namespace {

template <class T>
std::vector<T> read_array(const std::string& file) {
  const std::string bytes = read_file(file);
  std::vector<T> items(bytes.size() / sizeof(T));
  std::memcpy(items.data(), bytes.data(), items.size() * sizeof(T));
  return items;
}

void require(bool holds, const std::string& otherwise) {
  if (!holds) throw std::runtime_error(otherwise);
}

// From one cell to another, chosen at random, by ordinary commands.
std::vector<Command> wandering(const Level& level) {
  constexpr std::size_t kTicks = std::size_t{60} * kTicksPerSecond;
  Run run(level, level.start);
  std::vector<Command> commands;
  const auto act = [&](const Command& command) {
    if (commands.size() < kTicks) run.tick(commands.emplace_back(command));
    return commands.size() < kTicks;
  };
  for (Random random(1); act({});) {
    const Index cell = random.below(static_cast<Index>(level.world.cells.size()));
    const Pose goal{cell, centre_of(level.world, cell), run.scene().heights_of(cell).floor};
    test::follow_route({run.scene(), level.movement, run.player, act}, goal);
  }
  return commands;
}

void prepare(const Level& level, const char* replay) {
  const std::vector<Command> commands =
      replay != nullptr ? parse_replay(read_file(replay), replay).takes.at(0).commands : wandering(level);
  write_file("walk.bin", {reinterpret_cast<const char*>(commands.data()), commands.size() * sizeof(Command)});
}

void compare_frames(std::span<const std::byte> pack, std::span<const Command> commands,
                    std::span<const FrameRecord> records) {
  std::vector<std::byte> memory(Board::memory_needed(pack).value());
  Board board = Board::start(pack, memory).value();
  for (std::size_t frame = 0; const FrameRecord& record : records) {
    for (int i = 0; i < kTicksPerFrame && !commands.empty(); ++i)
      board.tick(std::exchange(commands, commands.subspan(1))[0]);
    std::uint32_t checksum = 0;
    board.draw([&](const Strip& strip) { checksum = with_strip(checksum, strip); });
    require(checksum == record.checksum, std::format("frame {} differs from the desktop's", frame++));
  }
  require(commands.empty(), "the firmware stopped early");
}

void save_pictures() {
  constexpr std::size_t kStripPixels = std::size_t{Strip::kWidth} * kHeight;
  const auto pixels = read_array<std::uint16_t>("strips.bin");
  std::filesystem::create_directories("frames");
  Image image(kWidth, kHeight);
  for (std::size_t done = 0, picture = 0; done < pixels.size(); ++picture) {
    for (int left = 0; left < kWidth; left += Strip::kWidth, done += kStripPixels)
      test::paste({left, Strip::kWidth, std::span(pixels).subspan(done, kStripPixels)}, image);
    write_png(std::format("frames/{:03}.png", picture), image);
  }
}

void judge(const Level& level) {
  const auto pack = read_array<std::uint32_t>("level.pack");
  const auto commands = read_array<Command>("walk.bin");
  auto records = read_array<FrameRecord>("trace.bin");
  constexpr std::size_t kSummaryRecords = sizeof(Summary) / sizeof(FrameRecord);
  require(records.size() > kSummaryRecords, "the firmware drew nothing");
  Summary summary;
  std::memcpy(static_cast<void*>(&summary), &records[records.size() - kSummaryRecords], sizeof summary);
  records.resize(records.size() - kSummaryRecords);
  save_pictures();

  compare_frames(std::as_bytes(std::span(pack)), commands, records);
  Stage stage(level.world);
  Player player = spawn_player(stage.scene(), level.movement, level.start);
  for (const Command& command : commands) tick(stage.scene(), level.movement, player, command);
  require(hash_of(stage.scene(), player) == summary.hash, "the firmware's hash differs from the desktop's");
  require(summary.stack_bytes <= Board::kStackBytes && summary.code_bytes <= BoardPack::kCodeBytes,
          "the firmware needs more stack or code than `export board` allows for");

  std::uint64_t total = 0;
  for (const FrameRecord& record : records) total += record.instructions;
  std::cout
      << std::format(
             R"({{"frames":{},"hash":"{:08x}","mean_instructions":{},"worst_instructions":{},"ram_bytes":{},"stack_bytes":{},"flash_bytes":{},"code_bytes":{}}})",
             records.size(), summary.hash, total / records.size(),
             std::ranges::max(records, {}, &FrameRecord::instructions).instructions,
             summary.static_bytes + summary.stack_bytes, summary.stack_bytes,
             summary.code_bytes + std::span(pack).size_bytes(), summary.code_bytes)
      << '\n';
}

}  // namespace
}  // namespace liminal::firmware

int main(int count, char** arguments) try {
  using namespace liminal;
  if (count < 3) return 2;
  const Level level = compile(read_plan(arguments[2]), {.surfaces = false});
  std::string_view(arguments[1]) == "prepare" ? firmware::prepare(level, arguments[3]) : firmware::judge(level);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
