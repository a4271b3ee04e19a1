#include "game/workshop.hpp"

#include <gmock/gmock.h>

#include <thread>

#include "support/fixture.hpp"
#include "support/system.hpp"

namespace liminal::test {
namespace {

using testing::HasSubstr;

class Reloading : public testing::Test {
 protected:
  Reloading() {
    write_png(folder / "wall.png", Image(4, 4, 0xFFFF0000));
    const std::string file = save("rect = [0, 0, 8, 8]");
    LevelJob::Made made = LevelJob([&] { return std::make_shared<Plan>(read_plan(file)); }, {}).take();
    const Pose start = made.level->require({.at = {6, 1}, .angle = 90}, "the test");
    workshop = std::make_unique<Workshop>(std::move(made), start, settings, file, Workshop::Time::clock::now(),
                                          [](const std::string& name) { return read_plan(name); });
  }

  // NOLINTNEXTLINE(modernize-use-nodiscard): the path is only a convenience
  std::string save(const std::string& room) const {
    return folder.write("level.toml", "start.at = [1, 1]\n[[room]]\nmaterial = 'wall.png'\n" + room).string();
  }

  void settle(const Input& input = {}) const {
    workshop->tend(input, 0.02F);
    for (; workshop->is_loading(); std::this_thread::yield()) workshop->tend({}, 0);
  }

  [[nodiscard]] Point place() const { return workshop->level().point_of(workshop->session().player().body.pose); }
  [[nodiscard]] Image frame() const {
    Image image(320, 180);
    workshop->session().draw(image.canvas());
    return image;
  }

  Scratch folder;
  Settings settings;
  std::unique_ptr<Workshop> workshop;
};

TEST_F(Reloading, KeepsThePlaceUnlessItIsGone) {
  save("rect = [0, 0, 8, 20]\nfloor = 3\n[[light]]\nat = [4, 4]");
  settle();
  EXPECT_TRUE(workshop->level().world.is_lit());
  EXPECT_EQ(place(), (Point{6, 1}));
  EXPECT_NEAR(workshop->session().camera().eye.z, 4.6, 1e-3);
  EXPECT_NEAR(workshop->session().camera().eye.ahead.y, 1, 1e-5);
  save("rect = [0, 0, 3, 3.5]");
  settle();
  EXPECT_EQ(place(), (Point{1, 1}));
}

TEST_F(Reloading, FollowsPicturesToo) {
  write_png(folder / "wall.png", Image(64, 64, 0xFF0000FF));
  settle();
  EXPECT_GT(colour_of(frame().at(160, 90)).b, 0.5F);
}

TEST_F(Reloading, ABrokenSaveGivesItsErrorAndKeepsTheLastGoodLevel) {
  const Image before = frame();
  save("rect = [0, 0]");
  settle();
  EXPECT_THAT(workshop->complaint(), HasSubstr("level.toml:4"));
  EXPECT_EQ(frame(), before);
  save("rect = [0, 0, 8, 8.5]");
  settle();
  EXPECT_EQ(workshop->complaint(), "");
}

TEST_F(Reloading, ADroppedFileOpensAtItsOwnStart) {
  settle({.dropped = folder.write("other.txt", "0000\n00^0\n").string()});
  EXPECT_EQ(workshop->level().title, "other");
  EXPECT_EQ(place(), (Point{5, 1}));
}

}  // namespace
}  // namespace liminal::test
