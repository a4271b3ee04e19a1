#include <gmock/gmock.h>

#include "formats/io.hpp"
#include "support/desktop.hpp"
#include "support/fixture.hpp"

namespace liminal::test {
namespace {

// A red room, and through a portal that turns the corner, a blue room with a green wall on the right.
constexpr std::string_view kLevel = R"(
start.at = [1, 2]
material.red = { image = "whitewash", tint = "#f00" }
material.green = { image = "whitewash", tint = "#0f0" }
material.blue = { image = "whitewash", tint = "#00f" }
room = [{ name = "a", rect = [0, 0, 4, 4], material = "red" }, { name = "b", rect = [10, 0, 14, 3], material = "blue" }]
wall = { from = [14, 0], to = [14, 3], material = "green" }
portal = { from = "a.east", to = "b.south" }
)";

bool is_blue(Colour colour) { return colour.b > 0.4F && colour.r + colour.g < 0.1F; }
bool is_green(Colour colour) { return colour.g > 0.4F && colour.r + colour.b < 0.1F; }
bool is_dark(Colour colour) { return colour.r + colour.g + colour.b < 0.3F; }

TEST(Window, CanBeWalkedTurnedResizedAndClosed) {
  if (!Desktop::is_available()) GTEST_SKIP() << "install Xvfb and xdotool";
  const Scratch folder;
  const Fixture fixture(read_plan(folder.write("level.toml", kLevel)));
  const Desktop desktop(folder, "play level.toml");
  const auto shows_view = [&](int width, int height) {
    const Image expected = fixture.picture(fixture.camera_at({1, 2}), width, height);
    return desktop.shows([&](const Image& screen) { return share_differing(expected, screen, 0) < 0.05; });
  };
  EXPECT_TRUE(shows_view(Desktop::kWidth, Desktop::kHeight));
  desktop.send("windowsize %1 400 300");
  EXPECT_TRUE(shows_view(400, 300));
  desktop.send("windowsize %1 640 360");

  desktop.send("key --window 0 Tab");
  EXPECT_TRUE(desktop.shows([](const Image& screen) {
    return share_matching(screen, is_dark) > 0.9 && share_matching(screen, is_blue) > 0.005;
  }));
  desktop.send("key --window 0 Tab keydown --window 0 w");
  EXPECT_TRUE(desktop.shows([](const Image& screen) { return share_matching(screen, is_blue) > 0.95; }));
  desktop.send("keyup --window 0 w mousemove 320 180 click --window 0 1");
  EXPECT_TRUE(desktop.shows([](const Image& screen) { return share_matching(screen, is_blue) == 1; }))
      << "the hint goes";
  for (int i = 0; i < 8; ++i) desktop.send("mousemove_relative 100 0 sleep 0.05");
  EXPECT_TRUE(desktop.shows([](const Image& screen) { return is_green(colour_of(screen.at(320, 180))); }));

  desktop.send("key --window 0 Escape Up Return");
  EXPECT_EQ(desktop.ending(), "0");
}

TEST(Window, PlaysANewGameWithSoundAndAScreenshotAndRecordsIt) {
  if (!Desktop::is_available()) GTEST_SKIP() << "install Xvfb and xdotool";
  const Scratch folder;
  ASSERT_EQ(shell(folder, "liminal new mine").exit_code, 0);
  const Desktop desktop(folder, "play mine --record walk.json", true);
  desktop.send("key --window 0 Return");
  const auto is_yellow = [](Colour colour) { return colour.r > 0.3F && colour.b < 0.7F * colour.g; };
  EXPECT_TRUE(
      desktop.shows([&](const Image&) { return shell(folder, "grep -q snapshot liminal/save-*").exit_code == 0; }));
  desktop.send("keydown --window 0 s sleep 2 keyup --window 0 s key --window 0 F12");
  EXPECT_TRUE(
      desktop.shows([&](const Image&) { return std::filesystem::exists(folder / "liminal/screenshot-1.png"); }));
  desktop.send("key --window 0 Escape Up Return");
  EXPECT_THAT(desktop.ending(), testing::StartsWith("0"));
  EXPECT_GT(share_matching(read_png(folder / "liminal/screenshot-1.png"), is_yellow), 0.05);
  EXPECT_GT(std::ranges::count_if(read_file(folder / "sound.raw"), [](char byte) { return byte != 0; }), 1000);
  EXPECT_EQ(shell(folder, "liminal replay walk.json").exit_code, 0);
}

TEST(Window, ShowsEachSave) {
  if (!Desktop::is_available()) GTEST_SKIP() << "install Xvfb and xdotool";
  const Scratch folder;
  const auto save = [&](const std::string& tint) {
    folder.write("level.toml", "material.m = { image = 'plain', tint = '" + tint +
                                   "' }\nroom = { rect = [0, 0, 4, 4], material = 'm' }");
  };
  save("#00f");
  const Desktop desktop(folder, "level.toml");
  EXPECT_TRUE(desktop.shows([](const Image& screen) { return share_matching(screen, is_blue) > 0.9; }));
  save("#0f0");
  EXPECT_TRUE(desktop.shows([](const Image& screen) { return share_matching(screen, is_green) > 0.9; }));
}

}  // namespace
}  // namespace liminal::test
