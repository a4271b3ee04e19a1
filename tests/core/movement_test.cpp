#include <gtest/gtest.h>

#include "core/random.hpp"
#include "support/fixture.hpp"
#include "support/plans.hpp"

namespace liminal::test {
namespace {

constexpr float kQuakeUnit = 1.0F / 32;

class QuakeMovement : public testing::Test {
 protected:
  static Plan field() {
    Plan plan = blank_plan();
    plan.rooms = {box_room({-100, -100}, {100, 100}, {0, 50}), box_room({20, -5}, {30, 5}, {-5, 50})};
    return plan;
  }

  void step(const Wish& wish) { move_body(fixture.scene, Movement::quake(), body, wish, 0.01F); }
  [[nodiscard]] float speed() const { return length(body.velocity) / kQuakeUnit; }

  Fixture fixture{field()};
  Body body{.pose = fixture.place({0, 0}, 90)};
};

TEST_F(QuakeMovement, FirstTickReaches32OnTheGround) {
  step({{1, 0}});
  EXPECT_NEAR(speed(), 32, 1e-3);
}

TEST_F(QuakeMovement, FirstTickReaches30InTheAir) {
  body.pose.z = 10;
  step({{1, 0}});
  EXPECT_NEAR(speed(), 30, 1e-3);
}

TEST_F(QuakeMovement, CoastingSlowsAndTwiceAsHardBeforeADrop) {
  body.velocity = {320 * kQuakeUnit, 0};
  step({});
  EXPECT_NEAR(speed(), 307.2, 1e-2);
  body.velocity = {320 * kQuakeUnit, 0};
  body.pose = fixture.place({20.2, 0}, 90);
  body.pose.z = 0;
  step({});
  EXPECT_NEAR(speed(), 294.4, 1e-2);
}

TEST_F(QuakeMovement, AJumpPeaksAt44AndNeedsARelease) {
  float apex = 0;
  for (int i = 0; i < 100; ++i) {
    step({.jump = true});
    apex = std::max(apex, body.pose.z);
  }
  EXPECT_NEAR(apex / kQuakeUnit, 44.22, 0.01);
  EXPECT_TRUE(body.grounded);
  EXPECT_EQ(body.pose.z, 0);
}

TEST_F(QuakeMovement, StrafingInTheAirGainsSpeed) {
  body.pose.z = 40;
  body.velocity = {0, 320 * kQuakeUnit};
  for (int i = 0; i < 50; ++i) step({left_of(normalized(body.velocity))});
  EXPECT_NEAR(speed(), std::sqrt(320.0 * 320 + 50 * 30 * 30), 0.5);
}

Plan corridor_with(Heights middle) {
  Plan plan = blank_plan();
  plan.rooms = {box_room({0, 0}, {4, 2}), box_room({4, 0}, {8, 2}, middle), box_room({8, 0}, {12, 2})};
  return plan;
}

double distance_walked(Heights middle, Command command) {
  const Fixture fixture(corridor_with(middle));
  Player player = fixture.player_at({1, 1});
  for (int i = 0; i < 20; ++i) {
    fixture.run(player, command, 39);
    fixture.run(player, {.forward = command.forward, .crouch = command.crouch}, 1);
  }
  return fixture.point_of(player).x;
}

TEST(Movement, StepsJumpsAndCrouchesPassWhatTheyShould) {
  constexpr double kBlocked = 3.7;
  constexpr double kThrough = 11.7;
  EXPECT_NEAR(distance_walked({0.35F, 3}, kForward), kThrough, 0.01);
  EXPECT_NEAR(distance_walked({0.25F, 2}, kForward), kThrough, 0.01);
  EXPECT_NEAR(distance_walked({0.36F, 3}, kForward), kBlocked, 0.01);
  EXPECT_NEAR(distance_walked({0.5F, 3}, {.forward = 127, .jump = true}), kThrough, 0.01);
  EXPECT_NEAR(distance_walked({0.7F, 3}, {.forward = 127, .jump = true}), kBlocked, 0.01);
  EXPECT_NEAR(distance_walked({0, 1.2F}, kForward), kBlocked, 0.01);
  EXPECT_NEAR(distance_walked({0, 1.2F}, {.forward = 127, .crouch = true}), kThrough, 0.01);
}

TEST(Movement, SlidesAlongAWallOfManyPiecesWithoutCatching) {
  Plan plan = blank_plan();
  for (int i = 0; i < 60; ++i) plan.rooms.push_back(box_room({i * 0.5, 0}, {i * 0.5 + 0.5, 2}));
  const Fixture fixture(plan);
  Player player = fixture.player_at({1, 1}, 30);
  fixture.run(player, kForward, 120);
  const Vec2 steady = player.eye_moved;
  EXPECT_GT(length(steady), 0.035);
  for (int i = 0; i < 300; ++i) {
    fixture.run(player, kForward, 1);
    ASSERT_LT(length(player.eye_moved - steady), 1e-3);
    ASSERT_NEAR(fixture.point_of(player).y, 1.7, 3e-3);
    ASSERT_EQ(camera_of(fixture.scene, player).eye.z, 1.6F);
  }
}

TEST(Movement, ChangingStanceInALowDuctNeverEjects) {
  const Fixture fixture(corridor_with({0, 1.05F}));
  Player player = fixture.player_at({6, 1});
  Random random(3);
  for (int i = 0; i < 5000; ++i) {
    const Command command{.forward = static_cast<std::int8_t>(random.between(-127, 127)),
                          .jump = random.chance(0.3F),
                          .crouch = random.chance(0.5F)};
    fixture.run(player, command, 1);
    ASSERT_TRUE(fixture.contains(player.body.pose));
    ASSERT_TRUE(fixture.contains(camera_of(fixture.scene, player).eye));
    ASSERT_LE(player.body.pose.z + height_of(player.body, {}),
              fixture.scene.heights_of(player.body.pose.cell).ceiling + 2e-3);
  }
}

Command random_command(Random& random) {
  return {.forward = static_cast<std::int8_t>(random.chance(0.85F) ? 127 : -127),
          .right = static_cast<std::int8_t>(random.between(-127, 127)),
          .turn_left = static_cast<std::int16_t>(random.between(-500, 500)),
          .run = random.chance(0.5F),
          .jump = random.chance(0.15F),
          .crouch = random.chance(0.1F)};
}

TEST(Movement, AMillionRandomTicksNeverLeaveTheWorld) {
  int crossings = 0;
  for (std::uint32_t seed = 0; seed < 50; ++seed) {
    Plan plan = random_plan(seed);
    if (seed % 2 == 1) plan.movement = Movement::quake();
    const Fixture fixture(plan);
    Player player = spawn_player(fixture.scene, plan.movement, fixture.level.start);
    Random random(seed);
    Command command;
    for (int i = 0; i < 20'000; ++i) {
      if (i % 25 == 0) command = random_command(random);
      const float scale = player.body.pose.scale;
      fixture.run(player, command, 1);
      ASSERT_TRUE(fixture.contains(player.body.pose)) << "seed " << seed << ", tick " << i;
      ASSERT_TRUE(is_scale_allowed(player.body.pose.scale));
      crossings += static_cast<int>(scale != player.body.pose.scale);
    }
  }
  EXPECT_GT(crossings, 500);
}

TEST(Movement, ACutRoomIsWalkedLikeTheWholeOne) {
  int ticks_in_the_east = 0;
  for (std::uint32_t seed = 0; seed < 30; ++seed) {
    const CutRoom room(seed);
    const Fixture whole(room.whole);
    const Fixture cut(room.cut);
    Random random(seed);
    const Point start{-1, random.between(-1, 3)};
    Player expected = whole.player_at(start);
    Player actual = cut.player_at(start);
    for (int leg = 0; leg < 8; ++leg) {
      const Command command = random_command(random);
      whole.run(expected, command, 20);
      cut.run(actual, command, 20);
      const bool in_east = cut.level.zone_of(actual.body.pose.cell) == 1;
      const Point at = in_east ? room.restored(cut.point_of(actual)) : cut.point_of(actual);
      ASSERT_NEAR(at.x, whole.point_of(expected).x, 0.02) << seed;
      ASSERT_NEAR(at.y, whole.point_of(expected).y, 0.02) << seed;
      ASSERT_NEAR(in_east ? (actual.body.pose.z - room.lift) / room.scale : actual.body.pose.z, expected.body.pose.z,
                  0.01)
          << seed;
      ticks_in_the_east += in_east ? 20 : 0;
    }
  }
  EXPECT_GT(ticks_in_the_east, 1500);
}

}  // namespace
}  // namespace liminal::test
