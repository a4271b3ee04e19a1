#include "game/lab/lab.hpp"

#include <gtest/gtest.h>

#include "support/desktop.hpp"
#include "support/fixture.hpp"

namespace liminal::test {
namespace {

constexpr int kWidth = 640;
constexpr int kHeight = 360;

bool is_lit(const Image& image, int x, int y) { return colour_of(image.at(x, y)).r > 0.15F; }

// A lab with a point light at (100, 180), and a hand to work it.
struct Bench {
  Bench() { look(); }

  Image look() {
    Image image(kWidth, kHeight);
    lab.draw_scene(image.canvas());
    return image;
  }
  void act(Action action, Vec2 at, float wheel = 0) {
    Input input{.pointer = {at.x / kWidth, at.y / kHeight}, .wheel = wheel};
    if (action != Action::kCount) input.pressed.set(static_cast<std::size_t>(action));
    lab.advance(input, 0);
  }
  void drag(Vec2 from, Vec2 to) {
    act(Action::kGrab, from);
    act(Action::kCount, to);
  }

  lab::Opening opening{kWidth, kHeight, {{{100, 180}}}, {}};
  lab::Lab lab{opening.plan, {.shown = opening.shown, .threads = 2}};
};

TEST(Lab, EveryPixelIsOnTheRightSideOfAHardShadow) {
  const Scratch folder;
  ASSERT_EQ(shell(folder, "liminal lab --size 640x360 --light 100,150 --circle 250,180,40 -o f.png").exit_code, 0);
  const Image image = read_png(folder / "f.png");
  for (int y = 0; y < kHeight; ++y) {
    for (int x = 0; x < kWidth; ++x) {
      const Vec2 pixel{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
      const float clearance = length(nearest_on_segment({250, 180}, {100, 150}, pixel) - Vec2{250, 180}) - 40;
      if (std::abs(clearance) < 0.02F || length(pixel - Vec2{250, 180}) < 41) continue;
      ASSERT_EQ(is_lit(image, x, y), clearance > 0) << x << ", " << y;
    }
  }
}

TEST(Lab, RaysStopAtWhatTheyHit) {
  const Scratch folder;
  shell(folder, "liminal lab --size 640x360 --light 100.5,180.5 --circle 300,180,20 --rays 4 -o f.png");
  const Image image = read_png(folder / "f.png");
  EXPECT_TRUE(is_lit(image, 270, 180) && is_lit(image, 0, 180) && is_lit(image, 100, 0) && is_lit(image, 100, 359));
  EXPECT_FALSE(is_lit(image, 330, 180) || is_lit(image, 200, 170));
}

TEST(Lab, CirclesCanBeAddedDraggedResizedAndDeleted) {
  Bench bench;
  bench.act(Action::kAddCircle, {300, 180});
  EXPECT_FALSE(is_lit(bench.look(), 500, 180));
  bench.drag({300, 180}, {300, 120});
  EXPECT_TRUE(is_lit(bench.look(), 500, 180));
  bench.act(Action::kCount, {300, 120}, 9);
  EXPECT_FALSE(is_lit(bench.look(), 500, 180));
  bench.act(Action::kDelete, {300, 120});
  EXPECT_TRUE(bench.look() == Bench().look());
}

TEST(Lab, LightGoesThroughPortalsAndOffMirrors) {
  Bench bench;
  const float plain = colour_of(bench.look().at(170, 180)).r;
  bench.act(Action::kAddPortals, {200, 180});
  bench.drag({260, 180}, {500, 60});
  EXPECT_FALSE(is_lit(bench.look(), 300, 180));
  EXPECT_GT(colour_of(bench.look().at(510, 60)).r, 0.6);
  bench.act(Action::kDelete, {500, 60});
  EXPECT_TRUE(bench.lab.plan().lines.empty() && bench.lab.plan().sides.empty());
  bench.act(Action::kAddMirror, {200, 180});
  EXPECT_GT(colour_of(bench.look().at(170, 180)).r, plain + 0.02);
}

TEST(Lab, AnEditThatCannotBeBuiltIsUndone) {
  Bench bench;
  bench.drag({100, 180}, {-5000, 180});
  EXPECT_TRUE(bench.look() == Bench().look());
}

TEST(Lab, PausingStopsTheCircle) {
  const lab::Opening opening(kWidth, kHeight, {}, {});
  lab::Lab lab(opening.plan, {.shown = opening.shown});
  std::array<Image, 3> frames;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    lab.advance({.pressed = Input::Actions().set(static_cast<std::size_t>(Action::kPause), i == 2)}, 0.2F);
    frames[i] = Image(kWidth, kHeight);
    lab.draw_scene(frames[i].canvas());
  }
  EXPECT_FALSE(frames[0] == frames[1]);
  EXPECT_TRUE(frames[1] == frames[2]);
}

TEST(Window, TheLabsLightCanBeDraggedSavedAndSteppedInto) {
  if (!Desktop::is_available()) GTEST_SKIP() << "install Xvfb and xdotool";
  const Scratch folder;
  folder.write("lab.toml", "somebody's work");
  const Desktop desktop(folder, "lab --light 100,180 --circle 320,180,40");
  const auto shadow_is_on = [&](int dark, int lit) {
    return desktop.shows([&](const Image& screen) { return !is_lit(screen, dark, 180) && is_lit(screen, lit, 180); });
  };
  EXPECT_TRUE(shadow_is_on(600, 40));
  desktop.send("mousemove 100 180 mousedown --window 0 1 mousemove 540 180");
  EXPECT_TRUE(shadow_is_on(40, 600));
  desktop.send("mouseup --window 0 1 mousemove 320 330 key --window 0 s");
  EXPECT_TRUE(desktop.shows([&](const Image&) { return std::filesystem::exists(folder / "lab-1.toml"); }));
  desktop.send("key --window 0 Return");
  EXPECT_TRUE(desktop.shows([](const Image& screen) { return screen.at(320, 180) != 0xFFFFFFFF; }));
  desktop.send("key --window 0 Escape Escape");
  EXPECT_EQ(desktop.ending(), "0");
  EXPECT_NEAR(read_plan(folder / "lab-1.toml").lights.at(0).place.at.x, 540.0 / 40, 0.01);
}

}  // namespace
}  // namespace liminal::test
