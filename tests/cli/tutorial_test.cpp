#include <gmock/gmock.h>

#include "formats/io.hpp"
#include "formats/text.hpp"
#include "support/system.hpp"
#include "support/walkthrough.hpp"

namespace liminal::test {
namespace {

using testing::HasSubstr;

TEST(NewGame, CanBeWonButNotWithoutItsKey) {
  const Scratch folder;
  ASSERT_EQ(shell(folder, "liminal new 'A \"quoted\" name/'").exit_code, 0);
  const std::filesystem::path game = folder / "A \"quoted\" name";
  EXPECT_EQ(read_story(game).title, "A \"quoted\" name");
  for (const std::string& name : read_story(game).levels) {
    const Level level = compile(read_plan(game / name), {.surfaces = false});
    liminal::Run run(level, level.start);
    Actor actor(run, [&](const Command& command) { run.tick(command); });
    if (name == "office.toml") {
      actor.use_at("main", {9, 11.8}, 90);
      actor.walk(3);
      ASSERT_FALSE(run.outcome);
      actor.use_at("main", {34, 9}, 0);
      actor.use_at("main", {9, 11.8}, 90);
      actor.walk(4);
    } else {
      actor.walk(11);
      actor.go("outside", {9, 1});
      actor.wait(2);
    }
    EXPECT_TRUE(run.outcome) << name;
  }
}

TEST(NewGame, NeverWritesIntoAFolderThatHoldsSomething) {
  const Scratch folder;
  folder.write("game.toml", "mine");
  EXPECT_THAT(shell(folder, "liminal new .").errors, HasSubstr("not empty"));
  EXPECT_EQ(read_file(folder / "game.toml"), "mine");
}

TEST(NewGame, CheckFindsLevelsThatLeadNowhere) {
  const Scratch folder;
  folder.write("game.toml", "title = 'a'\nlevels = ['a.toml', 'b.toml']");
  folder.write("a.toml", "room.rect = [0, 0, 4, 4]\nrule = { for = 1, then.go = 'c' }");
  folder.write("b.toml", "room.rect = [0, 0, 4, 4]");
  EXPECT_THAT(shell(folder, "liminal check ./").output,
              testing::AllOf(HasSubstr(R"(a.toml: a rule goes to "c")"), HasSubstr("b.toml: the level never ends")));
}

// Each example begins "# Add to FILE" or "# All of FILE".
TEST(Tutorial, EachStepLeavesAGameThatPassesCheck) {
  const Scratch folder;
  ASSERT_EQ(shell(folder, "liminal new mine").exit_code, 0);
  const std::string text = read_file(kSourceFolder / "docs/tutorial.md");
  int steps = 0;
  for (std::size_t start = 0; (start = text.find("```toml\n", start)) != std::string::npos; ++steps) {
    start += 8;
    const std::string example = text.substr(start, text.find("```", start) - start);
    const std::string file = "mine/" + std::string(words_of(lines_of(example).front()).at(3));
    folder.write(file, (example.starts_with("# Add") ? read_file(folder / file) : "") + example);
    const Printed checked = shell(folder, "liminal check mine && liminal check " + file);
    EXPECT_EQ(checked.exit_code, 0) << example << checked.output;
    EXPECT_EQ(checked.errors, "") << example;
  }
  EXPECT_GE(steps, 5);
}

}  // namespace
}  // namespace liminal::test
