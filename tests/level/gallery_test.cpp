// Walks each exhibit with ordinary commands.
#include <gtest/gtest.h>

#include "liminal/check.hpp"
#include "support/fixture.hpp"

namespace liminal::test {
namespace {

class Gallery : public testing::Test {
 protected:
  // Heads for a point of the zone the player is in, until there or carried elsewhere by a portal.
  void walk(std::initializer_list<Point> points) {
    for (const Point goal : points) {
      for (int i = 0;; ++i) {
        ASSERT_LT(i, 3000) << "stuck on the way to " << goal.x << ", " << goal.y;
        const Pose before = player.body.pose;
        const Point at = fixture.point_of(player);
        const Vec2 way = before.local_vector({static_cast<float>(goal.x - at.x), static_cast<float>(goal.y - at.y)});
        if (length(way) < 0.1F) break;
        player.yaw = bearing(way);
        fixture.run(player, kForward, 1);
        if (length(player.body.pose.position - before.position) > 0.5F) break;
      }
    }
  }

  [[nodiscard]] std::string room() const { return fixture.room_of(player.body.pose); }

  Fixture fixture{read_plan(kSourceFolder / "levels/gallery.toml")};
  Player player = spawn_player(fixture.scene, {}, fixture.level.start);
};

TEST_F(Gallery, PassesCheck) { EXPECT_EQ(check(fixture.level).problems, std::vector<std::string>{}); }

TEST_F(Gallery, TheBoothHoldsASwimmingHall) {
  walk({{6, 7}, {8, 7}, {20, 0}});
  EXPECT_EQ(room(), "pool");
  walk({{1, 0}, {-1, 0}});
  EXPECT_EQ(room(), "lobby");
}

TEST_F(Gallery, TheHallGetsYouNowhere) {
  walk({{3, 13}, {3, 17}, {11, 17}, {11, 17}, {3, 17}, {3, 13}});
  EXPECT_EQ(room(), "lobby");
}

TEST_F(Gallery, TheNextRoomIsTheOneJustLeft) {
  walk({{4, 1}, {4, -7}, {3, -3.25}});
  EXPECT_EQ(room(), "waiting_room");
  EXPECT_NE(player.body.pose.ahead, fixture.level.start.ahead);
}

TEST_F(Gallery, ThePillarTakesTwoLaps) {
  walk({{14, 1}, {14, -4}});
  for (const char* expected : {"second_lap", "first_lap"}) {
    walk({{16, -4}, {16, -8}, {12, -8}, {12, -4}, {14, -4}});
    EXPECT_EQ(room(), expected);
  }
}

TEST_F(Gallery, ThreeRoomsGoAllTheWayRoundTheHouse) {
  walk({{10, 5}, {19, 5.4}, {25, 5.25}, {28.25, 5.25}, {32.5, 5.25}, {32.5, 9.5}, {29, 9.5}, {28.25, 5.25}});
  EXPECT_EQ(room(), "green_room");
}

TEST_F(Gallery, TwoTripsThroughTheTunnelFitTheMouseHole) {
  walk({{6, 9}, {15.5, 12}, {15.5, 17}, {15.5, 19}, {1, 5}, {15.5, 22}});
  EXPECT_EQ(player.body.pose.scale, 0.5);
  walk({{13, 22}, {13, 17}, {15.5, 17}, {15.5, 19}, {1, 5}, {15.8, 24.5}, {15.8, 25.8}});
  EXPECT_EQ(room(), "mouse_house");
}

TEST_F(Gallery, TheStairClimbsToItsOwnFoot) {
  walk({{1, 3}, {-1.25, 3}, {-1.25, 7}, {-5.25, 7}, {-5.25, 3}});
  EXPECT_NEAR(player.body.pose.z, 3, 1e-3);
  walk({{-1.25, 3}, {1, 3}});
  EXPECT_EQ(room(), "lobby");
}

}  // namespace
}  // namespace liminal::test
