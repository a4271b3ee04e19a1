#include "liminal/geometry.hpp"

#include <gtest/gtest.h>

#include <numbers>

#include "core/random.hpp"

namespace liminal::test {
namespace {

TEST(Geometry, TrigonometryIsAsAccurateAsItSays) {
  Random random(1);
  for (int i = 0; i < 100'000; ++i) {
    const float degrees = random.between(-720, 720);
    const double radians = degrees * std::numbers::pi / 180;
    const Vec2 vector = direction(degrees);
    ASSERT_NEAR(vector.x, std::cos(radians), 3e-7);
    ASSERT_NEAR(vector.y, std::sin(radians), 3e-7);
    ASSERT_NEAR(std::remainder(bearing(vector) - degrees, 360), 0, 1e-3);
  }
}

TEST(Geometry, CompassHeadingsAreExact) {
  EXPECT_EQ(direction(0), (Vec2{1, 0}));
  EXPECT_EQ(direction(90), (Vec2{0, 1}));
  EXPECT_EQ(direction(-180), (Vec2{-1, 0}));
  EXPECT_EQ(direction(630), (Vec2{0, -1}));
}

TEST(Geometry, APortalLeavesLocalMeasurementsAlone) {
  for (const bool mirrored : {false, true}) {
    const Transform far_from_near{{1, 2}, {-7, 4}, 0.5F, 3, direction(71), 0.4F, mirrored};
    const Pose near{.position = {3, -1}, .z = 2, .ahead = direction(200), .scale = 1.5F};
    const Pose far = near.through(far_from_near);
    EXPECT_LT(length(far.local_point(far_from_near.point({5, 5})) - near.local_point({5, 5})), 1e-5);
    EXPECT_NEAR(far.local_height(far_from_near.height(7)), near.local_height(7), 1e-5);
  }
}

}  // namespace
}  // namespace liminal::test
