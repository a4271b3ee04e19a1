#include "game/session.hpp"

#include <gtest/gtest.h>

#include "support/fixture.hpp"
#include "support/plans.hpp"

namespace liminal::test {
namespace {

Input holding(Action action) {
  return {.held = Input::Actions().set(static_cast<std::size_t>(action)), .mouse_captured = true};
}
Input tapping(Action action) { return {.pressed = holding(action).held, .mouse_captured = true}; }

Plan open_floor() {
  Plan plan = blank_plan();
  plan.rooms = {box_room({-20, -20}, {20, 20})};
  return plan;
}

void hold_for_a_second(Session& session, Action action, int frames) {
  for (int i = 0; i < frames; ++i) session.advance(holding(action), 1.0F / static_cast<float>(frames));
}

TEST(Session, AFrameAllocatesNothing) {
  const Fixture fixture(read_plan(kSourceFolder / "levels/gallery.toml"));
  const std::size_t at_first = allocation_count();
  Settings settings{.threads = 2};
  Session session(fixture.level, fixture.level.start, settings);
  Image frame(650, 360);
  std::array<float, 600> samples{};
  session.draw(frame.canvas());
  const std::size_t before = allocation_count();
  ASSERT_GT(before, at_first) << "allocations are not being counted";
  for (const Action action : {Action::kFlashlight, Action::kFrameTimes, Action::kHelp, Action::kOverhead,
                              Action::kOverhead, Action::kJump, Action::kUse}) {
    for (int i = 0; i < 10; ++i) {
      session.advance(i == 0 ? tapping(action) : holding(Action::kForward), 0.05F);
      session.draw(frame.canvas());
      session.mix(samples);
    }
  }
  EXPECT_EQ(allocation_count(), before);
}

TEST(Session, WalkingDoesNotDependOnTheFrameRate) {
  const Fixture fixture(open_floor());
  Player player = fixture.player_at({0, 0});
  fixture.run(player, kForward, kTicksPerSecond - 1);  // the view is one tick behind
  for (const int frames : {10, 60, 144}) {
    Settings settings{.threads = 1};
    Session session(fixture.level, fixture.place({0, 0}), settings);
    hold_for_a_second(session, Action::kForward, frames);
    EXPECT_NEAR(session.camera().eye.position.x, player.body.pose.position.x, 1e-3) << frames;
  }
}

TEST(Session, TheClassicSchemeTurnsWhereTheModernOneSteps) {
  const Fixture fixture(open_floor());
  Settings settings{.classic_keys = true, .threads = 1};
  Session session(fixture.level, fixture.place({0, 0}), settings);
  hold_for_a_second(session, Action::kLeft, 60);
  EXPECT_NEAR(bearing(session.camera().eye.ahead), 130, 0.1);
  EXPECT_EQ(session.camera().eye.position, Vec2{});
  session.advance(tapping(Action::kScheme), 0);
  hold_for_a_second(session, Action::kLeft, 60);
  EXPECT_NEAR(bearing(session.camera().eye.position), -140, 0.1);
}

TEST(Session, TheMouseActsAtOnceAndAWildMoveIsIgnored) {
  const Fixture fixture(open_floor());
  Settings settings{.threads = 1};
  Session session(fixture.level, fixture.place({0, 0}), settings);
  session.advance({.mouse = {100, -50}}, 0.001F);
  session.advance({.mouse = {9000, 0}}, 0.001F);
  EXPECT_NEAR(bearing(session.camera().eye.ahead), -12, 0.01);
  EXPECT_NEAR(session.camera().pitch, 6, 0.01);
}

TEST(Session, ATapBetweenTicksIsNotLost) {
  const Fixture fixture(open_floor());
  Settings settings{.threads = 1};
  Session session(fixture.level, fixture.place({0, 0}), settings);
  session.advance(tapping(Action::kJump), 0.001F);
  session.advance({}, 0.2F);
  EXPECT_GT(session.camera().eye.z, 2);
}

TEST(Session, LargePixelsCostTheSameOnAnyScreen) {
  for (const int height : {1080, 2160, 4320}) {
    EXPECT_EQ(height / Settings{.pixel_size = 4}.magnification(height), 270);
    EXPECT_EQ(Settings{}.magnification(height), 1);
  }
}

TEST(Overhead, ACutRoomUnfoldsIntoTheWholeOne) {
  const auto from_above = [](const Plan& plan, float angle) {
    const Fixture fixture(plan);
    Image image(400, 400);
    Overhead().draw(fixture.scene, fixture.camera_at({-4, 0}, angle), image.canvas(), 14);
    return image;
  };
  for (std::uint32_t seed = 0; seed < 6; ++seed) {
    const CutRoom room(seed);
    EXPECT_LT(share_differing(from_above(room.whole, 10), from_above(room.cut, 10), 8), 0.008)
        << "only the portal's own line may differ";
    EXPECT_GT(share_differing(from_above(room.whole, 10), from_above(room.whole, 170), 8), 0.2);
  }
}

}  // namespace
}  // namespace liminal::test
