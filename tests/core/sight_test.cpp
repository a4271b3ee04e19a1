#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>

#include "core/random.hpp"
#include "support/fixture.hpp"
#include "support/plans.hpp"
#include "support/tracer.hpp"

namespace liminal::test {
namespace {

// Pixels whose depth matches no traced ray within a fiftieth of a pixel of their centre.
int count_disagreements(const Plan& plan, const Fixture& fixture, const Camera& camera, int& compared) {
  const Depths depths = fixture.depths(camera, 83, 48);
  const Tracer tracer(plan);
  const Point at = fixture.level.point_of(camera.eye);
  const double focal = depths.width / 2.0 / std::tan(camera.fov * std::numbers::pi / 360);
  const double horizon = depths.height / 2.0 + focal * std::tan(camera.pitch * std::numbers::pi / 180);
  std::optional<double> traced;
  const auto agrees = [&](int x, int y, Point jitter) {
    const Complex step =
        Complex(camera.eye.ahead.x, camera.eye.ahead.y) * Complex(1, (depths.width / 2.0 - x - 0.5 + jitter.x) / focal);
    traced = tracer.trace({fixture.level.zone_of(camera.eye.cell),
                           {at.x, at.y},
                           camera.eye.z,
                           step,
                           (horizon - y - 0.5 + jitter.y) / focal});
    compared += static_cast<int>(traced.has_value());
    return !traced || *traced == depths.at(x, y) || std::abs(depths.at(x, y) - *traced) < 2e-3 * *traced + 1e-3;
  };
  int wrong = 0;
  for (int y = 0; y < depths.height; ++y) {
    for (int x = 0; x < depths.width; ++x) {
      const auto jitters = {Point{0, 0},   {0.02, 0},     {-0.02, 0},    {0.02, 0.02},
                            {-0.02, 0.02}, {0.02, -0.02}, {-0.02, -0.02}};
      if (std::ranges::any_of(jitters, [&](Point jitter) { return agrees(x, y, jitter); })) continue;
      if (++wrong < 4)
        std::cout << "pixel " << x << ", " << y << " is at " << depths.at(x, y) << ", not " << traced.value_or(0)
                  << '\n';
    }
  }
  return wrong;
}

TEST(Sight, DepthAgreesWithTheTracerOnRandomPlans) {
  int compared = 0;
  for (std::uint32_t seed = 0; seed < 60; ++seed) {
    const Plan plan = random_plan(seed);
    const Fixture fixture(plan);
    Random random(seed);
    for (int view = 0; view < 5; ++view) {
      const auto feet = fixture.level.locate(0, {random.between(-9, 9), random.between(-9, 9)}, random.between(0, 360));
      if (!feet) continue;
      Camera camera = camera_of(fixture.scene, spawn_player(fixture.scene, {}, *feet));
      camera.fov = random.between(50, 130);
      camera.pitch = random.between(-20, 20);
      EXPECT_EQ(count_disagreements(plan, fixture, camera, compared), 0) << "seed " << seed << ", view " << view;
    }
  }
  EXPECT_GT(compared, 600'000);
}

TEST(Sight, ACutRoomLooksLikeTheWholeOne) {
  for (std::uint32_t seed = 0; seed < 40; ++seed) {
    const CutRoom room(seed);
    const Fixture whole(room.whole);
    const Fixture cut(room.cut);
    Random random(seed);
    const Point at{random.between(-5.5F, -0.01F), random.between(-1, 1.5F)};
    const float angle = random.between(-70, 70);
    EXPECT_LT(share_differing(whole.picture(whole.camera_at(at, angle)), cut.picture(cut.camera_at(at, angle)), 8),
              0.004)
        << seed;
    const Depths expected = whole.depths(whole.camera_at(at, angle));
    const Depths actual = cut.depths(cut.camera_at(at, angle));
    int wrong = 0;
    for (std::size_t i = 0; i < expected.values.size(); ++i)
      wrong += static_cast<int>(std::abs(actual.values[i] / expected.values[i] - 1) > 2e-3);
    EXPECT_LE(wrong, expected.height) << "more than one column's worth differs; seed " << seed;
  }
}

bool is_red(Colour colour) { return colour.r > 1.5F * colour.g + 0.05F; }
bool is_unpainted(Colour colour) { return colour == Colour{}; }

// Two grey rooms joined by a turning portal, with a red room lying just behind each side of it.
Plan rooms_backed_by_red() {
  Plan plan = blank_plan();
  plan.materials.push_back(flat_material(0xFFFF0000));
  plan.rooms = {box_room({-4, -2}, {0, 2}), box_room({10, 0}, {14, 4}), box_room({0, -2}, {4, 2}),
                box_room({10, -4}, {14, 0})};
  for (const std::size_t red : {2U, 3U})
    plan.rooms[red].walls = plan.rooms[red].floor.material = plan.rooms[red].ceiling.material = 1;
  plan.sides = {{.from = {0, -2}, .to = {0, 2}}, {.from = {10, 0}, .to = {14, 0}}};
  plan.link({.from = 0, .to = 1});
  return plan;
}

TEST(Sight, NothingBehindAPortalShowsWhileOnItsLine) {
  const Fixture fixture(rooms_backed_by_red());
  for (const float x : {-1e-2F, -1e-4F, -1e-6F, -0.0F, 0.0F, 1e-7F}) {
    for (const float y : {0.0F, 0.7F, 2.0F}) {
      for (int angle = 0; angle < 360; angle += 15) {
        Camera camera = fixture.camera_at({-1, 0}, static_cast<float>(angle));
        camera.eye.position = {x, y};
        const Image image = fixture.picture(camera, 65, 37);
        ASSERT_EQ(share_matching(image, is_red) + share_matching(image, is_unpainted), 0)
            << x << ", " << y << " at " << angle;
      }
    }
  }
}

TEST(Sight, ASealedRoomOnTheSameCoordinatesIsNotSeen) {
  Plan plan = blank_plan();
  plan.materials.push_back(flat_material(0xFFFF0000));
  plan.zones.emplace_back("sealed");
  plan.rooms = {box_room({-4, -4}, {4, 4}), box_room({-2, -2}, {3, 3}, {0, 3}, 1)};
  plan.rooms[1].walls = 1;
  plan.things.push_back({.place = {.zone = 1, .at = {2, 0}}, .material = 1});
  const Fixture fixture(plan);
  EXPECT_EQ(share_matching(fixture.picture(fixture.camera_at({0, 0})), is_red), 0);
  EXPECT_GT(share_matching(fixture.picture(fixture.camera_at({0, 0}, 0, 1)), is_red), 0.3);
}

Plan looping_hall(double length, double width) {
  Plan plan = blank_plan();
  plan.rooms = {box_room({0, 0}, {length, width})};
  plan.sides = {{.from = {length, 0}, .to = {length, width}}, {.from = {0, width}, .to = {0, 0}}};
  plan.link({.from = 0, .to = 1});
  return plan;
}

TEST(Sight, AHallThatLooksIntoItselfFadesMoreThan200CrossingsDeep) {
  Plan plan = looping_hall(1, 3);
  plan.atmosphere = {.fog = {0, 0, 1}};
  const Fixture fixture(plan);
  const Camera camera = fixture.camera_at({0.5, 1.5});
  const float depth = fixture.depths(camera).centre();
  EXPECT_GT(depth, 200);
  EXPECT_LT(depth, 1e5);
  EXPECT_EQ(fixture.picture(camera, 161, 91).at(80, 45), 0xFF0000FF);
  Camera zoomed = camera;
  zoomed.fov = 1;
  const Image far = fixture.picture(zoomed, 640, 361);
  for (int y = 181; y < 360; ++y)
    ASSERT_LT(std::abs(colour_of(far.at(320, y)).r - colour_of(far.at(320, y + 1)).r), 0.2)
        << "a hard edge at row " << y;
}

TEST(Sight, EndlessRecursionEndsWithEveryPixelDrawn) {
  Plan torus = looping_hall(0.05, 0.05);
  torus.sides.push_back({.from = {0, 0}, .to = {0.05, 0}});
  torus.sides.push_back({.from = {0.05, 0.05}, .to = {0, 0.05}});
  torus.link({.from = 2, .to = 3});
  Plan funnel = looping_hall(1, 2);
  funnel.sides[1] = {.from = {0, 0.01}, .to = {0, 0}};
  Plan mirrors = looping_hall(1, 2);
  mirrors.portals = {{.from = 0, .to = 0, .mirrored = true}, {.from = 1, .to = 1}};
  for (const Plan& plan : {torus, funnel, mirrors}) {
    const Fixture fixture(plan);
    for (const float angle : {0.0F, 45.0F, 180.0F}) {
      const Depths depths = fixture.depths(fixture.camera_at({0.025, 0.005}, angle));
      EXPECT_TRUE(std::ranges::all_of(depths.values, [](float depth) { return depth > 0 && depth < kInfinity; }));
      EXPECT_EQ(alpha_of(fixture.picture(fixture.camera_at({0.025, 0.005}, angle)).at(160, 90)), 255);
    }
  }
}

// The eye looks along a corridor through a run of portals at a sign that is red on its left half.
bool sign_reads_rightly(const std::vector<bool>& reflections) {
  Plan plan = blank_plan();
  plan.materials.push_back({.image = Image(2, 1, 0xFF00FF00), .size = {4, 4}, .smooth = false});
  plan.materials[1].image.at(0, 0) = 0xFFFF0000;
  for (Index i = 0; i <= reflections.size(); ++i) {
    const double x = 10.0 * i;
    plan.rooms.push_back(box_room({x, -2}, {x + 1, 2}));
    plan.sides.push_back({.from = {x, 2}, .to = {x, -2}});
    plan.sides.push_back({.from = {x + 1, -2}, .to = {x + 1, 2}});
    if (i > 0) plan.link({.from = 2 * i - 1, .to = 2 * i, .mirrored = reflections[i - 1]});
  }
  plan.lines.push_back(
      {.from = plan.sides.back().from, .to = plan.sides.back().to, .left = {{.wall = plan.skin_of(1)}}});
  const Fixture fixture(plan);
  return is_red(colour_of(fixture.picture(fixture.camera_at({0.5, 0})).at(145, 90)));
}

TEST(Sight, HandednessFlipsAtEachReflectionAndNowhereElse) {
  EXPECT_TRUE(sign_reads_rightly({}));
  EXPECT_TRUE(sign_reads_rightly({false}));
  EXPECT_FALSE(sign_reads_rightly({false, true}));
  EXPECT_TRUE(sign_reads_rightly({false, true, true}));
  EXPECT_FALSE(sign_reads_rightly({true, false, true, true}));
}

TEST(Sight, AMirrorShowsASpriteReversedAtItsOpticalDistance) {
  Plan plan = looping_hall(4, 4);
  plan.portals = {{.from = 0, .to = 0, .mirrored = true}};
  plan.materials.push_back({.image = Image(2, 1, 0xFF00FF00), .size = {2, 2.5F}, .smooth = false});
  plan.materials[1].image.at(0, 0) = 0xFFFF0000;
  plan.things.push_back({.place = {.at = {1, 2}}, .material = 1});
  const Fixture fixture(plan);
  EXPECT_NEAR(fixture.depths(fixture.camera_at({3, 2}, 0)).centre(), 4, 1e-3);
  EXPECT_TRUE(is_red(colour_of(fixture.picture(fixture.camera_at({3, 2}, 180)).at(145, 90))));
  EXPECT_TRUE(is_red(colour_of(fixture.picture(fixture.camera_at({3, 2}, 0)).at(175, 90))));
}

TEST(Sight, NothingSlipsBetweenRoomsThatTouchAtACorner) {
  Plan plan = blank_plan();
  plan.rooms = {box_room({0, 0}, {2, 2}), box_room({2, 2}, {4, 4})};
  const Fixture fixture(plan);
  EXPECT_NEAR(fixture.depths(fixture.camera_at({1, 1}, 45)).centre(), std::numbers::sqrt2, 1e-3);
  Player player = fixture.player_at({1, 1}, 45);
  fixture.run(player, kForward, 200);
  EXPECT_LT(fixture.point_of(player).x, 1.71);
}

Plan pillared_hall(Point corner) {
  Plan plan = blank_plan();
  plan.rooms = {box_room(corner, {corner.x + 12, corner.y + 12})};
  for (const double x : {2, 5, 8}) {
    for (const double y : {2, 5, 8})
      plan.rooms[0].holes.push_back(
          box_room({corner.x + x, corner.y + y}, {corner.x + x + 1, corner.y + y + 1}).outline);
  }
  return plan;
}

TEST(Sight, RaysAlongGridLinesAreTheSameWhereverTheMapLies) {
  const Plan plan = pillared_hall({0, 0});
  const Fixture home(plan);
  int compared = 0;
  for (const Point corner : {Point{-4, -4}, {-104, -36}}) {
    const Fixture shifted(pillared_hall(corner));
    for (const float angle : {0.0F, -0.0F, 45.0F, 90.0F, 180.0F, 270.0F}) {
      for (const Point at : {Point{4, 4}, {4, 5}, {1, 2}}) {
        EXPECT_EQ(count_disagreements(plan, home, home.camera_at(at, angle), compared), 0);
        const Camera camera = shifted.camera_at({corner.x + at.x, corner.y + at.y}, angle);
        EXPECT_LT(share_differing(home.picture(home.camera_at(at, angle)), shifted.picture(camera), 2), 0.005);
      }
    }
  }
}

TEST(Sight, ALongHallFarFromTheOriginHasNoHoles) {
  constexpr Point kStart{3'000'000, -500'000};
  Plan plan = blank_plan();
  for (int i = 0; i < 200; ++i) {
    const float floor = i % 2 == 0 ? 0 : 0.125F;
    plan.rooms.push_back(box_room({kStart.x + 10 * i, kStart.y}, {kStart.x + 10 * i + 10, kStart.y + 3}, {floor, 3}));
  }
  const Fixture fixture(plan);
  const Camera camera = fixture.camera_at({kStart.x + 1, kStart.y + 1.5});
  EXPECT_NEAR(fixture.depths(camera).centre(), 1999, 0.01);
  int compared = 0;
  EXPECT_EQ(count_disagreements(plan, fixture, camera, compared), 0);
  EXPECT_EQ(count_disagreements(plan, fixture, fixture.camera_at({kStart.x + 1995, kStart.y + 1}, 170), compared), 0);
}

TEST(Sight, AWallHiddenForManyFramesIsStillDrawn) {
  const Fixture fixture(rooms_backed_by_red());
  const Image before = fixture.picture(fixture.camera_at({-2, 0}, 0), 16, 2);
  const Camera away = fixture.camera_at({-2, 0}, 180);
  for (const int frames : {255, 256, 65'535, 65'536}) {
    for (int i = 0; i < frames; ++i) static_cast<void>(fixture.picture(away, 1, 1));
    EXPECT_EQ(fixture.picture(fixture.camera_at({-2, 0}, 0), 16, 2), before);
  }
}

TEST(Sight, ARetargetedPortalShowsItsNewRoom) {
  Plan plan = rooms_backed_by_red();
  plan.sides.push_back({.from = {4, -2}, .to = {4, 2}});
  plan.portals.push_back({.from = 2, .to = 2, .mirrored = true});
  const Fixture fixture(plan);
  const Camera camera = fixture.camera_at({-1, 0});
  EXPECT_EQ(share_matching(fixture.picture(camera), is_red), 0);
  fixture.scene.state.portals[0] = kNone;
  EXPECT_GT(share_matching(fixture.picture(camera), is_red), 0.9);
}

}  // namespace
}  // namespace liminal::test
