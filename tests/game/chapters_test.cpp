// The game itself, played with ordinary commands.
#include <gtest/gtest.h>

#include <cstdlib>

#include "formats/io.hpp"
#include "formats/text.hpp"
#include "game/playback.hpp"
#include "liminal/check.hpp"
#include "support/system.hpp"
#include "support/walkthrough.hpp"

namespace liminal::test {
namespace {

const std::filesystem::path kGameFolder = kSourceFolder / "levels/game";

Level chapter_level(const std::string& name) { return compile(read_plan(kGameFolder / name), {.surfaces = false}); }

std::string whereabouts(Run& run) {
  const Pose& feet = run.player.body.pose;
  const Point at = run.level().point_of(feet);
  return std::format("in zone {} at {:.2f}, {:.2f} and size {}, at tick {}",
                     run.level().zones[run.level().zone_of(feet.cell)].name, at.x, at.y, feet.scale, run.player.ticks);
}

// Set LIMINAL_WALKTHROUGH to a file's name to keep the recording.
TEST(Chapters, PlayToTheEndingAndReplayToTheSameState) {
  Replay replay;
  const Story story = read_story(kGameFolder);
  for (const std::string& name : story.levels) {
    const Level level = chapter_level(name);
    liminal::Run run(level, level.start);
    Take& take = replay.takes.emplace_back(name, take_snapshot(run));
    Actor actor(run, [&](const Command& command) { run.tick(take.commands.emplace_back(command)); });
    EXPECT_TRUE(actor.win(name)) << name << ' ' << whereabouts(run);
    EXPECT_EQ(run.outcome.value_or(Outcome()).kind == Outcome::Kind::kEnd, name == story.levels.back());
    take.hash = run.hash();
  }
  const Scratch folder;
  folder.write("game.json", to_text(replay));
  const Printed replayed = shell(folder, "liminal replay game.json --json");
  EXPECT_TRUE(replayed.output.contains(R"("matches":true)")) << replayed.output << replayed.errors;
  if (const char* kept = std::getenv("LIMINAL_WALKTHROUGH")) write_file(kept, to_text(replay));
}

class Chapter : public testing::TestWithParam<std::size_t> {
 protected:
  std::string name = read_story(kGameFolder).levels.at(GetParam());
  Level level = chapter_level(name);
};

TEST_P(Chapter, CanStillBeWonAfterAMinuteOfMischief) {
  liminal::Run clean(level, level.start);
  Actor(clean, [&](const Command& command) { clean.tick(command); }).win(name);
  const char* const given = std::getenv("LIMINAL_SEEDS");
  const auto seeds = static_cast<std::uint32_t>(given != nullptr ? parse_number(given).value_or(0) : 4);
  for (std::uint32_t seed = 0; seed < seeds; ++seed) {
    liminal::Run run(level, level.start);
    Actor actor(run, [&](const Command& command) { run.tick(command); });
    actor.misbehave(clean.player.ticks * (2 * seed + 1) / (2 * seeds), 60 * kTicksPerSecond, seed);
    EXPECT_TRUE(actor.win(name)) << "seed " << seed << ' ' << whereabouts(run);
  }
}

TEST_P(Chapter, GoesOnFromASaveAsIfNeverStopped) {
  liminal::Run run(level, level.start);
  std::optional<liminal::Run> resumed;
  int compared = 0;
  Actor(run, [&](const Command& command) {
    run.tick(command);
    if (resumed) resumed->tick(command);
    if (run.player.ticks % 397 != 0) return;
    const Snapshot now = take_snapshot(run);
    compared += static_cast<int>(resumed && take_snapshot(*resumed).parts == now.parts);
    resumed = restore(level, parse_save(to_text(Save{name, now}), "save").snapshot.value_or(Snapshot()));
  }).win(name);
  EXPECT_EQ(compared, run.player.ticks / 397 - 1);
}

INSTANTIATE_TEST_SUITE_P(Game, Chapter, testing::Range<std::size_t>(0, 6));

TEST(Chapters, PassCheck) {
  const Printed checked = shell(Scratch(), "liminal check " + kGameFolder.string());
  EXPECT_EQ(checked.exit_code, 0) << checked.output;
  EXPECT_EQ(checked.errors, "");
}

TEST(Chapters, InTheCavernsTheNextSoundIsHeardAndPointsTheWay) {
  const Level level = chapter_level("5-caverns.toml");
  liminal::Run run(level, level.start);
  Soundscape soundscape(level);
  int walking = 0;
  int guided = 0;
  Actor(run, [&](const Command& command) {
    run.tick(command);
    soundscape.follow(run);
    const auto guides = [&](const Voice& voice) {
      return voice.tone.caption != kNone && voice.loudness() > 0.02F &&
             voice.direction(direction(run.player.yaw)).y > 0;
    };
    walking += static_cast<int>(command.forward > 0);
    guided += static_cast<int>(command.forward > 0 && std::ranges::any_of(soundscape.voices(), guides));
  }).win("5");
  EXPECT_GT(guided, 0.85 * walking) << walking;
}

}  // namespace
}  // namespace liminal::test
