#include "core/crossing.hpp"

#include <gtest/gtest.h>

#include <utility>

#include "support/fixture.hpp"
#include "support/plans.hpp"

namespace liminal::test {
namespace {

struct PortalCounter final : Gatekeeper {
  bool admits(const Threshold& threshold) override {
    crossings += static_cast<int>(threshold.portal != nullptr);
    return true;
  }

  int crossings = 0;
};

// Walking east out of the first room, one comes north into the second, which is `depth` deep.
Plan turning_portal(double depth = 6, Heights far = {0, 3}) {
  Plan plan = blank_plan();
  plan.rooms = {box_room({-6, -1}, {0, 1}), box_room({19, 0}, {21, depth}, far)};
  plan.sides = {{.from = {0, -1}, .to = {0, 1}}, {.from = {19, 0}, .to = {21, 0}}};
  plan.link({.from = 0, .to = 1});
  return plan;
}

TEST(Crossing, AStepThatEndsOnAPortalCrossesItOnce) {
  const Fixture fixture(turning_portal());
  Pose pose = fixture.place({-1, 0});
  PortalCounter counter;
  travel(fixture.scene, pose, {0, 1}, Traveller::kBody, counter);
  travel(fixture.scene, pose, {0, 1}, Traveller::kBody, counter);
  EXPECT_EQ(counter.crossings, 1);
  EXPECT_EQ(pose.position, (Vec2{20, 1}));
  EXPECT_EQ(pose.ahead, (Vec2{0, 1}));
}

TEST(Crossing, CreepingGetsAcross) {
  const Fixture fixture(turning_portal());
  Pose pose = fixture.place({-0.001, 0});
  PortalCounter counter;
  for (int i = 0; i < 200; ++i) travel(fixture.scene, pose, {0, 1e-5F}, Traveller::kBody, counter);
  EXPECT_EQ(counter.crossings, 1);
  EXPECT_NEAR(pose.position.y, 0.001, 1e-5);
}

TEST(Crossing, TwoPortalsInOneTickEndWhereTinyStepsDo) {
  Plan plan = turning_portal(0.05);
  plan.rooms.push_back(box_room({40, 0}, {50, 4}, {1, 7}));
  plan.sides.push_back({.from = {21, 0.05}, .to = {19, 0.05}});
  plan.sides.push_back({.from = {50, 0}, .to = {50, 4}});
  plan.link({.from = 2, .to = 3, .mirrored = true});
  const Fixture fixture(plan);
  const Movement gliding{.friction = 0};
  Body fast{.pose = fixture.place({-0.1, 0.2}), .velocity = {1, 20}};
  Body slow = fast;
  move_body(fixture.scene, gliding, fast, {}, 0.02F);
  for (int i = 0; i < 200; ++i) move_body(fixture.scene, gliding, slow, {}, 1e-4F);
  EXPECT_NEAR(fast.pose.position.x, 49.5, 1e-3);
  EXPECT_LT(length(fast.pose.position - slow.pose.position), 2e-3);
  EXPECT_EQ(fast.pose.scale, 2);
  EXPECT_EQ(fast.pose.z, 1);
  EXPECT_TRUE(fast.pose.mirrored);
}

TEST(Crossing, TheCameraGlidesThroughBetweenTicks) {
  const Fixture fixture(turning_portal());
  Player player = fixture.player_at({-2, 0.3});
  fixture.run(player, kForward, 30);
  float last = fixture.depths(camera_of(fixture.scene, player), 3, 3).centre();
  for (int i = 0; i < 40; ++i) {
    fixture.run(player, kForward, 1);
    for (const float share : {1.0F / 3, 2.0F / 3, 1.0F}) {
      const float to_far_wall = fixture.depths(camera_of(fixture.scene, player, share), 3, 3).centre();
      ASSERT_NEAR(std::exchange(last, to_far_wall) - to_far_wall, 2.6 / 180, 5e-4);
    }
  }
  EXPECT_GT(player.body.pose.position.x, 19);
}

TEST(Crossing, AWallJustPastAPortalStopsTheBodyAtItsRadius) {
  const Fixture fixture(turning_portal(0.1));
  Player player = fixture.player_at({-2, 0});
  fixture.run(player, kForward, 120);
  EXPECT_NEAR(fixture.point_of(player).x, -0.2, 2e-3);
}

TEST(Crossing, ABodyIsStoppedBeforeALowExitOrFitsAfterIt) {
  for (int tenths = 2; tenths < 30; ++tenths) {
    const float height = static_cast<float>(tenths) / 10;
    Plan plan = turning_portal(6, {5, 5 + height});
    plan.portals.pop_back();
    const Fixture fixture(plan);
    Player player = fixture.player_at({-2, 0});
    fixture.run(player, kForward, 120);
    EXPECT_EQ(fixture.point_of(player).x > 0, height >= 1.75F) << height;
    EXPECT_TRUE(fixture.contains(player.body.pose));
  }
}

TEST(Crossing, ABodyThatLeavesAOneWayPortalWalksClearAndCannotGoBack) {
  Plan plan = turning_portal();
  plan.portals.pop_back();
  const Fixture fixture(plan);
  Player player = fixture.player_at({-0.5, 0});
  while (fixture.point_of(player).x < 0) fixture.run(player, kForward, 1);
  player.body.velocity = {};
  fixture.run(player, {.forward = -127}, 60);
  EXPECT_GT(fixture.point_of(player).x, 19);
  fixture.run(player, kForward, 60);
  EXPECT_GT(fixture.point_of(player).y, 2);
}

TEST(Crossing, ShrinkingStopsAtASixteenth) {
  Plan plan = blank_plan();
  plan.rooms = {box_room({0, -2}, {1, 2})};
  plan.sides = {{.from = {1, -2}, .to = {1, 2}}, {.from = {0, 1}, .to = {0, -1}}};
  plan.link({.from = 0, .to = 1});
  const Fixture fixture(plan);
  Player player = fixture.player_at({0.5, 0});
  fixture.run(player, kForward, 2000);
  EXPECT_EQ(player.body.pose.scale, 1.0F / 16);
  EXPECT_NEAR(fixture.point_of(player).x, 1 - 0.3 / 16, 1e-3);
}

TEST(Crossing, RoomsOnTheSameCoordinatesDoNotMix) {
  Plan plan = blank_plan();
  plan.zones.emplace_back("other");
  plan.rooms = {box_room({0, 0}, {10, 2}), box_room({2, 0}, {4, 2}, {1, 3}, 1)};
  const Fixture fixture(plan);
  Player player = fixture.player_at({1, 1});
  fixture.run(player, kForward, 300);
  EXPECT_NEAR(fixture.point_of(player).x, 9.7, 0.01);
  EXPECT_EQ(fixture.level.zone_of(player.body.pose.cell), 0);
}

}  // namespace
}  // namespace liminal::test
