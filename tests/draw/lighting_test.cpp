// Light as the player sees it: baked, live and on the screen.
#include <gtest/gtest.h>

#include "support/fixture.hpp"
#include "support/plans.hpp"

namespace liminal::test {
namespace {

Plan dark_rooms(std::vector<Plan::Room> rooms, std::vector<Plan::Light> lights) {
  Plan plan = blank_plan();
  plan.rooms = std::move(rooms);
  plan.lights = std::move(lights);
  for (Plan::Room& room : plan.rooms) room.ambience.brightness = 0;
  return plan;
}

bool is_black(Colour colour) { return colour == Colour{}; }

TEST(Lighting, BakedAndLiveChartsHoldTheExactLight) {
  for (const bool loose : {false, true}) {
    Plan plan = dark_rooms({box_room({-8, -8}, {8, 8})}, {bare_light({0, 0}, 2, 0.4F)});
    plan.lights[0].roaming.loose = loose;
    plan.pillars = {{.place = {.at = {1.5, 0}}, .radius = 0.3F}};
    Fixture fixture(plan);
    EXPECT_NE(fixture.level.world.lights[0].baked, loose);
    for (int i = -20; i <= 20; ++i) {
      const Pose place = fixture.place({4, 0.1 * i});
      EXPECT_NEAR(fixture.stage.light_at(place).r, fixture.exact_light(place), 0.006);
    }
  }
}

TEST(Lighting, ACutRoomLooksLikeTheWholeOne) {
  for (std::uint32_t seed = 0; seed < 4; ++seed) {
    CutRoom room(seed);
    for (Plan* plan : {&room.whole, &room.cut}) {
      plan->lights = {bare_light({-1, 0.3}, 2, 0.3F)};
      for (Plan::Room& part : plan->rooms) part.ambience.brightness = 0.1F;
    }
    const auto view = [](const Plan& plan) {
      const Fixture fixture(plan);
      return fixture.picture(fixture.camera_at({-4, 0}));
    };
    EXPECT_LT(share_differing(view(room.whole), view(room.cut), 20), 0.02) << seed;
    room.cut.portals[0].passes_light = false;
    EXPECT_GT(share_differing(view(room.whole), view(room.cut), 20), 0.05) << seed;
  }
}

TEST(Lighting, NothingBleedsThroughAWallOfNoThickness) {
  Plan plan = dark_rooms({box_room({-4, -4}, {4, 4})}, {bare_light({-0.05, 0.3}, 0.3F, 0.3F)});
  plan.lights[0].brightness = 1000;
  plan.lights[0].bounce = 1;
  plan.lines = {{.from = {-1, -4}, .to = {1, 4}}};
  const Fixture fixture(plan);
  EXPECT_EQ(share_matching(fixture.picture(fixture.camera_at({3, 0}, 180)), is_black), 1);
  EXPECT_LT(share_matching(fixture.picture(fixture.camera_at({-3, 0})), is_black), 0.01);
}

TEST(Lighting, SixtyFourLiveLampsAllShineWhicheverWayOneHasLooked) {
  Plan plan = dark_rooms({box_room({0, 0}, {16, 16})}, {});
  for (int row = 0; row < 8; ++row) {
    for (int column = 0; column < 8; ++column) {
      plan.lights.push_back(bare_light({1.0 + 2 * column, 1.0 + 2 * row}, 2));
      plan.lights.back().brightness = 0.5F;
    }
  }
  const Fixture baked(plan);
  for (Plan::Light& light : plan.lights) light.roaming.loose = true;
  const Fixture live(plan);
  for (const float angle : {0.0F, 180.0F, 45.0F, 0.0F}) {
    EXPECT_EQ(
        share_differing(baked.picture(baked.camera_at({8, 8}, angle)), live.picture(live.camera_at({8, 8}, angle)), 3),
        0);
  }
}

TEST(Lighting, ADoorLetsLightInAtOnce) {
  Plan plan = dark_rooms({box_room({0, 0}, {4, 4}), box_room({4.2, 0}, {8, 4})}, {bare_light({2, 2}, 1.5F)});
  plan.add_door(box_room({4, 1}, {4.2, 3}, {0, 2.5F}));
  Fixture fixture(plan);
  const Pose beyond = fixture.place({6, 2});
  EXPECT_EQ(fixture.stage.light_at(beyond).r, 0);
  Player player = fixture.player_at({3, 2});
  fixture.run(player, {.use = true}, 90);
  EXPECT_NEAR(fixture.stage.light_at(beyond).r, 4 * 1.5 / std::pow(4 * 4 + 1.5 * 1.5, 1.5), 0.006);
  fixture.scene.state.heights[2].ceiling = 0;
  EXPECT_EQ(fixture.stage.light_at(beyond).r, 0);
}

TEST(Lighting, RetargetingAPortalMovesItsLightAtOnce) {
  Plan plan = dark_rooms({box_room({0, 0}, {4, 4}), box_room({10, 0}, {14, 4}), box_room({20, 0}, {24, 4})},
                         {bare_light({2, 2}, 1.5F)});
  plan.sides = {{.from = {4, 0}, .to = {4, 4}}, {.from = {10, 4}, .to = {10, 0}}, {.from = {20, 4}, .to = {20, 0}}};
  plan.portals = {{.from = 0, .to = 1}, {.from = 0, .to = 2, .dormant = true}};
  Fixture fixture(plan);
  const auto light_at = [&](double x) { return fixture.stage.light_at(fixture.place({x, 2})).r; };
  const float before = light_at(12);
  EXPECT_GT(before, 0.05);
  EXPECT_EQ(light_at(22), 0);
  fixture.scene.state.portals[0] = 1;
  EXPECT_EQ(light_at(12), 0);
  EXPECT_NEAR(light_at(22), before, 0.006);
}

TEST(Lighting, AMovingPillarsShadowFollowsIt) {
  Plan plan = dark_rooms({box_room({-8, -8}, {8, 8})}, {bare_light({0, 0}, 2)});
  plan.pillars = {{.place = {.at = {2, 0}}, .radius = 0.4F, .roaming = {Point{2, 2}, 2}}};
  Fixture fixture(plan);
  Player player = fixture.player_at({-4, 0});
  EXPECT_EQ(fixture.stage.light_at(fixture.place({4, 0})).r, 0);
  EXPECT_GT(fixture.stage.light_at(fixture.place({4, 4})).r, 0.02);
  fixture.run(player, {}, kTicksPerSecond);
  EXPECT_GT(fixture.stage.light_at(fixture.place({4, 0})).r, 0.02);
  EXPECT_EQ(fixture.stage.light_at(fixture.place({4, 4})).r, 0);
}

TEST(Lighting, APillarIsATrueCircleToTheEyeAndTheBody) {
  Plan plan = dark_rooms({box_room({-8, -8}, {8, 8})}, {});
  plan.pillars = {{.place = {.at = {3, 0}}, .radius = 1}};
  const Fixture fixture(plan);
  const Depths depths = fixture.depths(fixture.camera_at({0, 0}));
  for (int x = 0; x < depths.width; ++x) {
    const double slope = (2.0 * x + 1) / depths.width - 1;
    const double root = 9 - 8 * (1 + slope * slope);
    EXPECT_NEAR(depths.at(x, depths.height / 2), root < 0 ? 8 : (3 - std::sqrt(root)) / (1 + slope * slope), 2e-3) << x;
  }
  Player player = fixture.player_at({0, 0.3});
  double nearest = HUGE_VAL;
  for (int i = 0; i < 240; ++i) {
    fixture.run(player, kForward, 1);
    nearest = std::min(nearest, distance(fixture.point_of(player), {3, 0}));
  }
  EXPECT_NEAR(nearest, 1.3, 0.02);
  EXPECT_GT(fixture.point_of(player).x, 5) << "it slides round";
}

TEST(Lighting, ALampCanBeCarriedThroughAPortalAndPutDown) {
  Fixture fixture(R"(
defaults = { material = "plain", ambient = 0 }
room = [{ name = "a", rect = [0, 0, 4, 4] }, { name = "b", rect = [20, 0, 24, 30] }]
portal = { from = "a.east", to = "b.south" }
light = { at = [2, 2], material = "lantern", portable = true, reach = 4 }
)");
  Player player = fixture.player_at({1, 2});
  fixture.run(player, {.use = true}, 1);
  fixture.run(player, kForward, 300);
  fixture.run(player, {}, 60);
  const Pose far = player.body.pose;
  fixture.run(player, {.use = true}, 1);
  fixture.run(player, {.forward = -Command::kFullSpeed}, 280);
  EXPECT_EQ(fixture.room_of(far), "b");
  EXPECT_GT(fixture.stage.light_at(far).r, 0.5);
  EXPECT_EQ(fixture.stage.light_at(fixture.place({2, 2})).r, 0);
}

TEST(Lighting, TheFlashlightShinesAheadOnly) {
  Fixture fixture(dark_rooms({box_room({-8, -8}, {8, 8}), box_room({20, 0}, {22, 2})}, {bare_light({21, 1}, 1)}));
  Player player = fixture.player_at({0, 0});
  EXPECT_EQ(fixture.stage.light_at(fixture.place({6, 0})).r, 0);
  fixture.run(player, {.switch_flashlight = true}, 1);
  EXPECT_GT(fixture.stage.light_at(fixture.place({6, 0})).r, 0.02);
  EXPECT_EQ(fixture.stage.light_at(fixture.place({-6, 0})).r, 0);
}

TEST(Lighting, FlickerChangesTheLightAndNotTheWalk) {
  Plan plan = dark_rooms({box_room({-8, -8}, {8, 8})}, {bare_light({0, 0}, 2)});
  const Fixture steady(plan);
  plan.lights[0].flicker = 0.5F;
  Fixture failing(plan);
  Player first = steady.player_at({0, 0});
  Player second = failing.player_at({0, 0});
  std::vector<float> amounts;
  for (int i = 0; i < 60; ++i) {
    steady.run(first, {.forward = 100, .turn_left = 90}, 7);
    failing.run(second, {.forward = 100, .turn_left = 90}, 7);
    amounts.push_back(failing.stage.light_at(failing.place({0, 0})).r);
  }
  EXPECT_EQ(first.body.pose, second.body.pose);
  EXPECT_LT(std::ranges::min(amounts), 0.1);
  EXPECT_GT(std::ranges::max(amounts), 0.95);
}

}  // namespace
}  // namespace liminal::test
