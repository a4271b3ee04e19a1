#include <gmock/gmock.h>

#include <complex>
#include <numbers>

#include "core/random.hpp"
#include "level/cell_index.hpp"
#include "liminal/check.hpp"
#include "support/follower.hpp"
#include "support/mazes.hpp"
#include "support/plans.hpp"

namespace liminal::test {
namespace {

using Complex = std::complex<double>;

std::optional<Route> route_in(const Fixture& fixture, const Pose& from, const Pose& to, float radius = 0.3F) {
  Movement body = fixture.level.movement;
  body.radius = radius;
  return find_route(fixture.scene, body, from, to);
}

double length_in(const Fixture& fixture, Point from, Point to, float radius = 0.3F, Index to_zone = 0) {
  return route_in(fixture, fixture.place(from), fixture.place(to, 0, to_zone), radius).value_or(Route{-1}).length;
}

// Every pair of points round every corner, tested against every wall. It reads a plan with no steps or portals.
class VisibilityGraph {
 public:
  VisibilityGraph(const Plan& plan, double radius) : radius_(radius) {
    const auto add_wall = [&](Point from, Point to, double thickness) {
      walls_.push_back({{from.x, from.y}, {to.x, to.y}, thickness});
    };
    std::vector<std::vector<Point>> loops = plan.rooms[0].holes;
    loops.push_back(plan.rooms[0].outline);
    for (const auto& loop : loops) {
      for (std::size_t i = 0; i < loop.size(); ++i) add_wall(loop[i], loop[(i + 1) % loop.size()], 0);
    }
    for (const Plan::Line& line : plan.lines) {
      add_wall(line.from, line.to, 0);
      add_wall(line.to, line.from, 0);
    }
    for (const Plan::Pillar& pillar : plan.pillars) add_wall(pillar.place.at, pillar.place.at, pillar.radius);
    for (const Wall& wall : walls_) {
      for (int i = 0; i < kSides; ++i) {
        const double step = 2 * std::numbers::pi / kSides;
        const Complex point = wall.from + std::polar((radius + wall.thickness) / std::cos(step / 2) + 1e-6, step * i);
        if (is_clear(point, point)) points_.push_back(point);
      }
    }
  }

  [[nodiscard]] double shortest(Point from, Point to) const {
    std::vector<Complex> points = points_;
    points.insert(points.end(), {{to.x, to.y}, {from.x, from.y}});
    std::vector<double> costs(points.size(), HUGE_VAL);
    std::vector<bool> settled(points.size());
    costs.back() = 0;
    for (;;) {
      std::size_t next = points.size() - 2;
      for (std::size_t i = 0; i < points.size(); ++i) next = !settled[i] && costs[i] < costs[next] ? i : next;
      if (next == points.size() - 2) return costs[next];
      settled[next] = true;
      for (std::size_t i = 0; i < points.size(); ++i) {
        const double cost = costs[next] + std::sqrt(std::norm(points[i] - points[next]));
        if (cost < costs[i] && is_clear(points[next], points[i])) costs[i] = cost;
      }
    }
  }

  [[nodiscard]] bool is_clear(Complex from, Complex to) const {
    const auto side = [](Complex a, Complex b, Complex point) { return (std::conj(b - a) * (point - a)).imag() > 0; };
    const auto gap = [](Complex point, Complex a, Complex b) {
      const double share =
          a == b ? 0 : std::clamp((std::conj(b - a) * (point - a)).real() / std::norm(b - a), 0.0, 1.0);
      return std::sqrt(std::norm(a + (b - a) * share - point));
    };
    return std::ranges::none_of(walls_, [&](const Wall& wall) {
      const auto& [a, b, thickness] = wall;
      const bool crosses = side(from, to, a) != side(from, to, b) && side(a, b, from) != side(a, b, to);
      return crosses || std::min({gap(a, from, to), gap(from, a, b), gap(to, a, b)}) < radius_ + thickness;
    });
  }

 private:
  static constexpr int kSides = 20;

  struct Wall {
    Complex from;
    Complex to;
    double thickness;
  };

  double radius_;
  std::vector<Wall> walls_;
  std::vector<Complex> points_;
};

Plan cluttered_hall(Random& random) {
  Plan plan = blank_plan();
  plan.rooms = {box_room({-7, -7}, {7, 7})};
  for (int i = 0; i < 9; ++i) {
    const int row = i / 3;
    const Point centre{4.6 * (i % 3 - 1), 4.6 * (row - 1)};
    const auto corner = [&](float angle) {
      const Vec2 out = direction(angle + random.between(-40, 40)) * random.between(1, 2.25F);
      return centre + Point{out.x, out.y};
    };
    const float angle = random.between(0, 360);
    const std::uint32_t kind = random.below(4);
    if (kind == 0) plan.pillars.push_back({.place = {.at = centre}, .radius = random.between(0.1F, 2.2F)});
    if (kind == 1) plan.lines.push_back({.from = corner(angle), .to = centre + (corner(angle + 180) - centre) * 2});
    if (kind == 2) plan.rooms[0].holes.push_back({corner(angle), corner(angle + 120), corner(angle + 240)});
    if (kind == 3) plan.rooms[0].holes.push_back(Plan::Room::rectangle(centre - Point{2, 1.5}, centre + Point{2, 1.5}));
  }
  return plan;
}

TEST(Route, MatchesABruteForceVisibilityGraph) {
  int found = 0;
  int missing = 0;
  for (std::uint32_t seed = 0; seed < 60; ++seed) {
    Random random(seed);
    const Plan plan = cluttered_hall(random);
    const Fixture fixture(plan);
    const float radius = seed % 6 == 0 ? 0.02F : random.between(0.1F, 0.8F);
    // Its polygons round the corners stand out by 1.2%, so a slimmer body bounds the length from below.
    const VisibilityGraph same(plan, radius);
    const VisibilityGraph slimmer(
        plan, radius * 0.985 - 0.03 * static_cast<double>(!plan.pillars.empty() && radius > 0.1F) - 0.003);
    for (int pair = 0; pair < 3;) {
      const Point from{random.between(-7, 7), random.between(-7, 7)};
      const Point to{random.between(-7, 7), random.between(-7, 7)};
      const auto fits = [&](Point at) {
        return fixture.level.locate(0, at) && same.is_clear({at.x, at.y}, {at.x, at.y});
      };
      if (!fits(from) || !fits(to)) continue;
      ++pair;
      const std::optional<Route> route = route_in(fixture, fixture.place(from), fixture.place(to), radius);
      const double length = route ? route->length : HUGE_VAL;
      ASSERT_LE(length, same.shortest(from, to) + 2e-3) << seed;
      ASSERT_GE(length, slimmer.shortest(from, to) * 0.99) << seed;
      ++(route ? found : missing);
      for (std::size_t i = 1; route && i < route->waypoints.size(); ++i) {
        const Point a = fixture.level.point_of(route->waypoints[i - 1].pose);
        const Point b = fixture.level.point_of(route->waypoints[i].pose);
        ASSERT_TRUE(slimmer.is_clear({a.x, a.y}, {b.x, b.y})) << seed;
      }
    }
  }
  EXPECT_GT(found, 120);
  EXPECT_GT(missing, 2);
}

TEST(Route, RoundAWallIsTwoTangentsAndAnArc) {
  const Fixture fixture("room.rect = [-10, -10, 10, 10]\nwall = { from = [0, -10], to = [0, 4] }");
  for (const double radius : {0.0, 0.3, 1.0}) {
    const double turn = 2 * (std::atan2(4, 3) + std::asin(radius / 5));
    EXPECT_NEAR(length_in(fixture, {-3, 0}, {3, 0}, static_cast<float>(radius)),
                2 * std::sqrt(25 - radius * radius) + radius * turn, 1e-3);
  }
  EXPECT_EQ(length_in(fixture, {-3, 0}, {-3, 0}), 0);
}

TEST(Route, AGapIsJudgedByItsNarrowestPlaceAndNotByAnyEdge) {
  const Fixture fixture("room = { rect = [0, 0, 20, 6], holes = [[[9, 6], [10, 1], [11, 6]]] }");
  EXPECT_GT(length_in(fixture, {2, 3}, {18, 3}, 0.5F), 16);
  EXPECT_EQ(length_in(fixture, {2, 3}, {18, 3}, 0.505F), -1);
  EXPECT_EQ(length_in(fixture, {2, 0.2}, {4, 3}), -1);
  EXPECT_EQ(length_in(fixture, {4, 3}, {2, 0.2}), -1);
}

TEST(Route, HonoursJumpsDropsAndDoors) {
  const Fixture fixture(R"(room = [{ rect = [0, 0, 4, 4], floor = 2 }, { rect = [4, 0, 8, 4], height = 5 },
    { rect = [8, 1, 8.2, 3], door = true }, { rect = [8.2, 0, 12, 4], floor = 0.5 }, { rect = [12, 0, 16, 4], floor = 1.1 }])");
  EXPECT_NEAR(length_in(fixture, {2, 2}, {10, 2}), 8, 1e-3);
  EXPECT_EQ(length_in(fixture, {6, 2}, {2, 2}), -1);
  EXPECT_EQ(length_in(fixture, {10, 2}, {14, 2}), -1);
  Player player = fixture.player_at({2, 3.5});
  EXPECT_TRUE(follow_route(fixture, player, fixture.place({10, 0.5})));
}

TEST(Route, TurnsBackAlongTheTopOfALedge) {
  const Fixture fixture(R"(room = [{ rect = [0, 0, 4, 8], height = 5 }, { rect = [4, 0, 6, 2], floor = 0.5 },
    { outline = [[4, 2], [6, 2], [6, 10], [-4, 10], [-4, 8], [4, 8]], floor = 1 }])");
  EXPECT_NEAR(length_in(fixture, {1, 3}, {-3, 9}, 0.05F), std::hypot(3, 1) + 6 + std::hypot(7, 1), 0.2);
}

TEST(Route, TakesTheShortWayRoundAnEndlessHallAndNeverTheWrongWayThroughAPortal) {
  const std::string hall =
      "room = { name = 'hall', rect = [0, 0, 20, 4] }\nportal = { from = 'hall.east', to = 'hall.west'";
  EXPECT_NEAR(length_in(Fixture(hall + "}"), {1, 1}, {18, 3}), std::hypot(3, 2), 1e-3);
  EXPECT_NEAR(length_in(Fixture(hall + ", flip = true }"), {1, 1}, {18, 3}), 3, 1e-3);
  const Fixture one_way(hall + ", one_way = true }");
  EXPECT_NEAR(length_in(one_way, {1, 2}, {18, 2}), 17, 1e-3);
  EXPECT_NEAR(length_in(one_way, {18, 2}, {1, 2}), 3, 1e-3);
}

TEST(Route, ShrinksFirstToFitAMouseHole) {
  const std::string house =
      R"(room = [{ name = "a", rect = [0, 0, 8, 8], sides = { big = [[2, 0], [6, 0]], small = [[3.5, 8], [4.5, 8]] } },
    { rect = [8, 3.9, 9, 4.1] }, { rect = [9, 0, 12, 8] }]
  )";
  EXPECT_EQ(length_in(Fixture(house), {4, 4}, {10, 4}), -1);
  const Fixture fixture(house + "portal = { from = 'a.big', to = 'a.small' }");
  const Route route = route_in(fixture, fixture.place({4, 4}), fixture.place({10, 4})).value_or(Route{});
  ASSERT_FALSE(route.waypoints.empty());
  EXPECT_NEAR(route.waypoints.back().pose.scale, 0.25, 1e-4);
  EXPECT_THAT(check(fixture.level).problems, testing::IsEmpty());
  Player player = fixture.player_at({4, 4});
  EXPECT_TRUE(follow_route(fixture, player, fixture.place({10, 4})));
}

TEST(Route, IsTheSameInACutRoom) {
  int compared = 0;
  for (std::uint32_t seed = 0; seed < 100; ++seed) {
    const CutRoom room(seed);
    const Fixture whole(room.whole, {.surfaces = false});
    const Fixture cut(room.cut, {.surfaces = false});
    Random random(seed);
    const Point from{random.between(-5.5F, -0.1F), random.between(-3.5F, 3.5F)};
    const Point to{random.between(0.1F, 3), random.between(1, 3.6F)};
    const double expected = length_in(whole, from, to);
    EXPECT_NEAR(length_in(cut, from, room.moved(to), 0.3F, 1), expected, 5e-3) << seed;
    if (expected > distance(from, to) + 0.01) ++compared;
  }
  EXPECT_GT(compared, 15);
}

TEST(Route, ABodyThatFollowsOneArrives) {
  int walked = 0;
  for (std::uint32_t seed = 0; seed < 40; ++seed) {
    const Fixture fixture(random_plan(seed), {.surfaces = false});
    const World& world = fixture.level.world;
    const Index cell = Random(seed).below(static_cast<Index>(world.cells.size()));
    const Pose goal{cell, centre_of(world, cell)};
    if (!route_in(fixture, fixture.level.start, goal)) continue;
    Player player = spawn_player(fixture.scene, fixture.level.movement, fixture.level.start);
    EXPECT_TRUE(follow_route(fixture, player, goal)) << seed;
    ++walked;
  }
  EXPECT_GT(walked, 20);
}

TEST(Route, CrossesMazesAsTheBruteForceDoes) {
  for (std::uint32_t seed = 0; seed < 6; ++seed) {
    const Plan plan = parse_plan(maze(11, seed, seed % 2 == 0 ? 0 : 0.2F), "maze.txt");
    const Fixture fixture(plan, {.surfaces = false});
    const double expected = VisibilityGraph(plan, 0.6).shortest({3, 3}, {19, 19});
    EXPECT_NEAR(length_in(fixture, {3, 3}, {19, 19}, 0.6F), expected, expected * 0.005) << seed;
  }
  const Fixture large(parse_plan(maze(201, 1), "maze.txt"), {.surfaces = false});
  EXPECT_GT(length_in(large, {3, 3}, {399, 399}, 1), length_in(large, {3, 3}, {399, 399}, 0));
  EXPECT_NEAR(length_in(large, {399, 399}, {3, 3}), length_in(large, {3, 3}, {399, 399}), 0.05);
}

}  // namespace
}  // namespace liminal::test
