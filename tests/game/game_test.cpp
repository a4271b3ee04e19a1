// Menus, saves and settings, through the input that a host gives.
#include "game/game.hpp"

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <csignal>
#include <thread>

#include "formats/io.hpp"
#include "game/playback.hpp"
#include "hosts/desktop/folder_store.hpp"
#include "support/fixture.hpp"
#include "support/system.hpp"

namespace liminal::test {
namespace {

using testing::HasSubstr;

class Playing : public testing::Test {
 protected:
  Playing() {
    const std::string hall =
        "start.at = [1, 1]\nroom = { rect = [0, 0, 12, 2], material = 'plain' }\ncounters.coins = 0\n";
    folder.write("game.toml", "title = 'Two'\nlevels = ['one.toml', 'two.toml']\nkeep = 'coins'");
    folder.write("one.toml", hall +
                                 "exit.at = [11, 1]\nrule = { once = true, then = { add = 'coins', by = 5 } }\nlight = "
                                 "{ at = [5, 1], flicker = 0.9 }");
    folder.write("two.toml", hall + "rule = { if = 'coins = 5', for = 3, then.end = 'Rich' }");
    std::filesystem::create_directory(folder / "user");
  }

  void launch(const std::function<void(Settings&)>& adjust = {}) {
    if (game) game->keep();
    store.finish();
    game.reset();
    game = std::make_unique<Game>(Game::Setup{read_story(folder / ""),
                                              [&](const std::string& level) { return read_plan(folder / level); },
                                              &store, adjust, true});
    settle();
  }

  void settle() {
    for (; game->is_loading(); std::this_thread::yield()) game->advance({}, 0.1F);
  }

  void press(const std::string& button) {
    game->advance({.pressed = game->bindings().actions_of(button), .button = button}, 0.001F);
    settle();
  }

  void hold(const std::string& button, float seconds) {
    for (long frame = 0; frame < std::lround(seconds * 50); ++frame)
      game->advance({.held = game->bindings().actions_of(button)}, 0.02F);
    settle();
  }

  void choose(const std::string& label) {
    for (int i = 0; i < 20 && !game->menu().page().items[game->menu().picked()].label.ends_with(label); ++i)
      press("Down");
    ASSERT_THAT(game->menu().page().items[game->menu().picked()].label, testing::EndsWith(label));
    press("Return");
  }

  [[nodiscard]] Session& session() const { return game->venue()->session(); }
  [[nodiscard]] std::filesystem::path stored(std::string_view start, bool is_kept = false) {
    store.finish();
    for (const auto& entry : std::filesystem::directory_iterator(folder / "user")) {
      const std::string name = entry.path().filename().string();
      if (name.starts_with(start) && name.contains("kept") == is_kept) return entry.path();
    }
    return {};
  }

  Scratch folder;
  FolderStore store{folder / "user"};
  std::unique_ptr<Game> game;
};

TEST_F(Playing, GoesFromTitleThroughLevelsToTheEndingAndOpensChapters) {
  launch();
  choose("Begin");
  hold("W", 4.2F);
  EXPECT_EQ(game->venue()->level().title, "two");
  hold("", 3.5F);
  ASSERT_TRUE(game->has_ended()) << "the coins were kept";
  hold("", 3);
  EXPECT_TRUE(game->is_idle());
  press("Space");
  launch();
  choose("Chapters");
  choose("two");
  EXPECT_EQ(game->venue()->level().title, "two");
}

TEST_F(Playing, ContinuesWhereItWasLeftUnlessTheLevelHasChanged) {
  launch();
  choose("Begin");
  hold("W", 2);
  const Snapshot left = take_snapshot(session().run());
  launch();
  choose("Continue");
  EXPECT_EQ(take_snapshot(session().run()).parts, left.parts);
  folder.write("one.toml", "start.at = [1, 1]\nroom.rect = [0, 0, 2, 2]");
  launch();
  choose("Continue");
  EXPECT_EQ(session().player().body.pose.position.x, 1);
}

TEST_F(Playing, PausingStopsTimeAndIdles) {
  launch();
  choose("Begin");
  hold("", 2);
  EXPECT_FALSE(game->is_idle());
  game->advance({.is_focused = false}, 0);
  const std::uint32_t ticks = session().player().ticks;
  hold("W", 1);
  EXPECT_EQ(session().player().ticks, ticks);
  EXPECT_TRUE(game->is_idle() && !game->steers_by_mouse());
  press("Escape");
  EXPECT_TRUE(game->steers_by_mouse());
}

TEST_F(Playing, SettingsAndKeysLastButOptionsForOneRunDoNot) {
  launch([](Settings& settings) { settings.fov = 150; });
  choose("Settings");
  choose("Film grain");
  choose("Keys");
  choose("Forward");
  press("E");
  press("Escape");
  press("Escape");
  launch();
  EXPECT_FALSE(game->settings().grain);
  EXPECT_EQ(game->settings().fov, 90);
  EXPECT_EQ(game->bindings().name_for(Action::kUse, Device::kKeys), "W") << "the two are swapped";
  choose("Begin");
  hold("E", 1);
  EXPECT_GT(session().player().body.pose.position.x, 3);
}

TEST_F(Playing, ADamagedOrNewerFileIsKeptAsideWithAMessage) {
  launch();
  choose("Begin");
  game->settings().grain = false;
  game->keep();
  const std::string good = read_file(stored("save"));
  const auto with = [&](std::string_view from, std::string_view to) {
    return std::string(good).replace(good.find(from), from.size(), to);
  };
  for (const auto& [start, bad, cause] :
       {std::tuple<std::string, std::string, std::string>{"save", good.substr(0, good.size() / 2), "damaged"},
        {"save", with("\"version\":1", "\"version\":2"), "newer"},
        {"save", with("\"player\":[1", "\"player\":[7"), "damaged"},
        {"settings", "", "damaged"}}) {
    write_file(stored(start), bad);
    game.reset();
    launch();
    EXPECT_THAT(game->trouble(), testing::AllOf(HasSubstr(cause), HasSubstr("kept as")));
    choose(start == "save" ? "Begin" : "Continue");
    EXPECT_EQ(read_file(stored(start, true)), bad);
    std::filesystem::remove(stored(start, true));
  }
}

TEST_F(Playing, AReplayEndsTheSameWithFlickerOnOrOff) {
  launch();
  choose("Begin");
  Image frame(64, 36);
  for (int i = 0; i < 90; ++i) {
    game->advance({.held = game->bindings().actions_of("W"), .mouse = {3, 1}}, 0.023F);
    game->draw(frame.canvas());
  }
  const std::vector<Take> takes = parse_replay(to_text(Replay{"", game->take_recording()}), "replay").takes;
  ASSERT_EQ(takes.size(), 1);
  const Level level = compile(read_plan(folder / "one.toml"));
  EXPECT_EQ(replayed_hash(level, takes[0]), takes[0].hash);
  EXPECT_NE(takes[0].hash, 0);
  for (const bool flicker : {false, true}) {
    Settings settings{.flicker = flicker};
    Session again(level, level.start, settings);
    ASSERT_TRUE(again.resume(takes[0].start));
    std::set<float> levels;
    for (std::span<const Command> rest = takes[0].commands; !rest.empty();
         levels.insert(again.run().scene().state.lights[0].level)) {
      again.replay(rest, 0.031F);
      again.draw(frame.canvas());
    }
    EXPECT_EQ(again.run().hash(), takes[0].hash);
    EXPECT_EQ(levels.size() > 1, flicker);
  }
}

TEST_F(Playing, HeadBobCanBeTurnedRightOff) {
  for (const int bob : {0, 100}) {
    launch([&](Settings& settings) { settings.head_bob = bob; });
    choose(bob == 0 ? "Begin" : "Continue");
    std::set<float> heights;
    for (int i = 0; i < 50; ++i, heights.insert(session().camera().eye.z)) hold("W", 0.02F);
    EXPECT_EQ(heights.size() > 1, bob > 0);
  }
}

TEST_F(Playing, ABrokenLevelLeadsBackToTheTitleWithItsError) {
  folder.write("two.toml", "room.rect = 4");
  launch();
  choose("Begin");
  hold("W", 4.2F);
  EXPECT_THAT(game->trouble(), HasSubstr("two.toml:1"));
  EXPECT_EQ(game->menu().page().items.front().label, "Continue");
}

TEST(Saving, KillingTheProgramLeavesAWholeFile) {
  const Scratch folder;
  const auto contents = [](int round) { return std::string(300'000, static_cast<char>('a' + round % 26)); };
  folder.write("save", contents(0));
  std::set<char> found;
  for (int kill = 0; kill < 25; ++kill) {
    const pid_t child = fork();
    if (child == 0) {
      for (int round = kill;; ++round) FolderStore(folder / "").write("save", contents(round));
    }
    std::this_thread::sleep_for(std::chrono::microseconds(1700 * kill));
    ::kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
    const std::string left = read_file(folder / "save");
    ASSERT_FALSE(left.empty());
    ASSERT_TRUE(left == contents(left.front() - 'a'));
    found.insert(left.front());
  }
  EXPECT_GT(found.size(), 1) << "it was never killed while saving";
}

}  // namespace
}  // namespace liminal::test
