#include <gmock/gmock.h>

#include "core/random.hpp"
#include "liminal/check.hpp"
#include "support/fixture.hpp"
#include "support/plans.hpp"
#include "support/tracer.hpp"

namespace liminal::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

void expect_convex_and_joined(const World& world) {
  for (Index cell = 0; cell < world.cells.size(); ++cell) {
    const auto edges = world.edges_of(cell);
    for (std::size_t i = 0; i < edges.size(); ++i) {
      const Vec2 end = edges[(i + 1) % edges.size()].start;
      const Vec2 along = end - edges[i].start;
      const Vec2 onward = edges[(i + 2) % edges.size()].start - end;
      ASSERT_GE(double{along.x} * onward.y, double{along.y} * onward.x) << "cell " << cell << " is not convex";
      if (edges[i].beyond == kNone) continue;
      const auto leads_back = [&](const Edge& edge) { return edge.beyond == cell && edge.start == end; };
      ASSERT_EQ(std::ranges::count_if(world.edges_of(edges[i].beyond), leads_back), 1);
    }
  }
}

TEST(Compile, CellsAreConvexAndCoverExactlyTheirRooms) {
  for (std::uint32_t seed = 0; seed < 100; ++seed) {
    const Plan plan = random_plan(seed);
    const Level level = compile(plan);
    expect_convex_and_joined(level.world);
    const Tracer tracer(plan);
    Random random(seed);
    for (int i = 0; i < 300; ++i) {
      const Point point{random.between(-14, 14), random.between(-14, 14)};
      const auto pose = level.locate(0, point);
      ASSERT_EQ(pose ? &plan.rooms[level.world.cells[pose->cell].room] : nullptr, tracer.room_at(0, {point.x, point.y}))
          << seed;
    }
  }
}

TEST(Compile, CrossingRepeatedAndNearlyParallelWallsKeepTheArea) {
  for (std::uint32_t seed = 0; seed < 150; ++seed) {
    Random random(seed);
    Plan plan = blank_plan();
    plan.lenient = true;
    plan.rooms = {box_room({-1, -1}, {9, 9})};
    const float blur = std::array{0.0F, 0.0005F, 0.004F, 0.5F}[seed % 4];
    const auto point = [&] {
      return Point{random.below(5) * 2.0 + random.between(-blur, blur),
                   random.below(5) * 2.0 + random.between(-blur, blur)};
    };
    for (int i = 0; i < 40; ++i) plan.lines.push_back({.from = point(), .to = point()});
    const Level level = compile(plan);
    expect_convex_and_joined(level.world);
    EXPECT_NEAR(check(level).floor_area, 100, 1e-3) << seed;
  }
}

TEST(Compile, ARoomWithCollinearOrCocircularCornersIsOneCell) {
  Plan plan = blank_plan();
  plan.rooms = {box_room({}, {}), box_room({20, 0}, {120, 4})};
  for (int i = 0; i < 48; ++i) {
    const Vec2 corner = direction(7.5F * static_cast<float>(i)) * 5;
    plan.rooms[0].outline.resize(static_cast<std::size_t>(i));
    plan.rooms[0].outline.push_back({corner.x, corner.y});
    plan.rooms[1].outline.insert(plan.rooms[1].outline.begin() + 1, {119.0 - i, 0});
  }
  EXPECT_EQ(compile(plan).world.cells.size(), 2);
}

TEST(Compile, ADoorTypedToThreeDecimalsLiesOnItsSlantingWall) {
  const Fixture fixture(R"(
    room = [{ name = "a", outline = [[0, 0], [9, 3], [0, 6]], sides.door = [[1, 0.333], [2, 0.667]] },
            { name = "b", rect = [20, 0, 24, 1.054] }]
    portal = [{ from = "a.door", to = "b.west" }])");
  EXPECT_THAT(check(fixture.level).problems, ElementsAre());
  EXPECT_EQ(fixture.level.world.portals[0].far_from_near.scale, 1);
}

TEST(Compile, LinesThatLeaveARoomUnclosedStillGiveItAFloor) {
  Plan plan = blank_plan();
  plan.rooms = {box_room({}, {})};
  plan.rooms[0].outline.clear();
  const std::vector<Point> corners{{0, 0}, {8, 0}, {8, 8}, {0, 8}, {0, 1}};
  for (std::size_t i = 0; i + 1 < corners.size(); ++i)
    plan.lines.push_back({.from = corners[i], .to = corners[i + 1], .left = {.room = 0}});
  EXPECT_NEAR(check(compile(plan)).floor_area, 64, 1e-3);
}

TEST(Check, CountsAndMeasures) {
  const Report report = check(Fixture(R"(
    room = [{ name = "a", rect = [0, 0, 10, 4], holes = [[1, 1, 2, 2]] },
            { rect = [4, 1, 6, 3], floor = 0.2 },
            { name = "b", zone = "other", outline = [[0, 0], [4, 0], [0, 3]], sides.in = [[0, 0], [4, 0]] }]
    portal = [{ from = "a.east", to = "b.in" }])")
                                  .level);
  EXPECT_EQ(report.rooms, 3);
  EXPECT_EQ(report.portals, 2);
  EXPECT_NEAR(report.floor_area, 45, 1e-4);
  EXPECT_EQ(report.unreachable_rooms, 0);
}

TEST(Check, ReachabilityHonoursJumpsDropsGapsAndDirection) {
  const auto unreachable = [](const std::string& rest) {
    return check(Fixture("[[room]]\nname = 'a'\nrect = [0, 0, 4, 4]\n[[room]]\nname = 'b'\n" + rest).level)
        .unreachable_rooms;
  };
  EXPECT_EQ(unreachable("rect = [4, 0, 8, 4]\nfloor = 0.5"), 0);
  EXPECT_EQ(unreachable("rect = [4, 0, 8, 4]\nfloor = 0.7"), 1);
  EXPECT_EQ(unreachable("rect = [4, 0, 8, 4]\nfloor = 0.7\nscenery = true"), 0);
  EXPECT_EQ(unreachable("rect = [4, 0, 8, 4]\nfloor = -9\nceiling = 2"), 0);
  EXPECT_EQ(unreachable("rect = [4, 0, 8, 4]\nheight = 0.9"), 1);
  EXPECT_EQ(unreachable("rect = [5, 0, 9, 4]\n[[portal]]\nfrom = 'a.east'\nto = 'b.west'\none_way = true"), 0);
  EXPECT_EQ(unreachable("rect = [5, 0, 9, 4]\n[[portal]]\nfrom = 'b.west'\nto = 'a.east'\none_way = true"), 1);
  EXPECT_EQ(unreachable("rect = [5, 0, 9, 4]\n[[portal]]\nfrom = 'a.east'\nto = 'b.west'\nbodies = false"), 1);
}

TEST(Check, NamesAnUnreachableRoomAndItsLine) {
  const Fixture fixture("[[room]]\nrect = [0, 0, 4, 4]\n[[room]]\nname = 'vault'\nrect = [5, 0, 9, 4]");
  EXPECT_THAT(check(fixture.level).problems, ElementsAre(HasSubstr("test.toml:3: room \"vault\" cannot be reached")));
}

}  // namespace
}  // namespace liminal::test
