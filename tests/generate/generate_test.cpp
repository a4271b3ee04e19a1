#include "liminal/generate.hpp"

#include <gmock/gmock.h>

#include <cstdlib>

#include "core/random.hpp"
#include "formats/io.hpp"
#include "formats/text.hpp"
#include "game/endless.hpp"
#include "generate/caverns/diagram.hpp"
#include "liminal/check.hpp"
#include "support/follower.hpp"
#include "support/system.hpp"

namespace liminal::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

using Generator = Plan (*)(const GenerateOptions&);

class Generators : public testing::TestWithParam<Generator> {};

// LIMINAL_SEEDS=1000 is the full trial.
std::uint32_t seeds_to_try() {
  const char* given = std::getenv("LIMINAL_SEEDS");
  return static_cast<std::uint32_t>(parse_number(given != nullptr ? given : "").value_or(16));
}

TEST_P(Generators, PassCheckAndCanBeWalkedToAFarExit) {
  for (std::uint32_t seed = 0; seed < seeds_to_try(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const GenerateOptions options{.seed = seed,
                                  .rooms = 2 + static_cast<int>(random.below(seed % 4 == 0 ? 8 : 60)),
                                  .strangeness = static_cast<float>(random.below(3)) / 2,
                                  .loops = static_cast<float>(random.below(5)) / 4,
                                  .hall = GetParam() == generate_voronoi && seed % 8 == 5};
    const Fixture fixture(GetParam()(options), {.surfaces = false});
    const Level& level = fixture.level;
    const Report report = check(level);
    EXPECT_THAT(report.problems, IsEmpty());
    EXPECT_THAT(report.warnings, IsEmpty());
    EXPECT_TRUE(options.strangeness > 0 || report.portals == 0);
    const double length =
        find_route(fixture.scene, level.movement, level.start, level.exits.at(0)).value_or(Route{}).length;
    EXPECT_GT(length, options.rooms < 10 ? 0 : 2.5 * std::sqrt(options.rooms));
    Player player = spawn_player(fixture.scene, level.movement, level.start);
    EXPECT_TRUE(follow_route(fixture, player, level.exits.at(0)));
  }
}

TEST_P(Generators, WeaveInEveryKindOfOddity) {
  const Plan plan = GetParam()({.seed = 3, .rooms = 60, .strangeness = 1});
  for (const char* kind : {"bigger_inside", "endless_hall", "second_lap", "wrong_turn", "s_room", "shortcut"}) {
    EXPECT_THAT(plan.zones, testing::Contains(HasSubstr(kind)));
  }
}

TEST_P(Generators, WriteTheSameTextEverywhereAndItDrawsTheSame) {
  const Scratch folder;
  const Plan plan = GetParam()({.seed = 7, .rooms = 20, .strangeness = 1});
  write_level(folder / "a.toml", plan);
  std::uint32_t hash = 0;
  for (const char letter : read_file(folder / "a.toml")) hash = scrambled(hash + static_cast<unsigned char>(letter));
  EXPECT_EQ(hash, GetParam() == generate_voronoi ? 3075204876U : 3834938840U);
  EXPECT_FALSE(std::filesystem::exists(folder / "a_pictures"));
  const Fixture made(plan, {.draft = true});
  const Fixture read(read_plan(folder / "a.toml"), {.draft = true});
  const auto view = [](const Fixture& fixture) {
    return fixture.picture(camera_of(fixture.scene, spawn_player(fixture.scene, {}, fixture.level.start)));
  };
  EXPECT_LT(share_differing(view(made), view(read), 2), 0.001);
}

TEST_P(Generators, RefuseOptionsWithTheirRange) {
  EXPECT_THAT(error_from([] { GetParam()({.rooms = 1}); }), HasSubstr("from 2 to 20000"));
  EXPECT_THAT(error_from([] { GetParam()({.strangeness = NAN}); }), HasSubstr("from 0 to 1"));
  EXPECT_THAT(error_from([] { GetParam()({.theme = "lava"}); }), HasSubstr("one of"));
}

INSTANTIATE_TEST_SUITE_P(Both, Generators, testing::Values(generate_voronoi, generate_backrooms),
                         [](const auto& given) { return given.index == 0 ? "voronoi" : "backrooms"; });

std::vector<std::vector<Point>> degenerate_sites() {
  std::vector<std::vector<Point>> sets(5);
  for (int i = 0; i < 64; ++i) {
    const int row = i / 8;
    const Point on_grid{3.0 * (i % 8) + 4, 3.0 * row + 4};
    const Vec2 out = direction(5.625F * static_cast<float>(i));
    sets[0].push_back(on_grid);
    sets[1].insert(sets[1].end(), {on_grid, on_grid});
    sets[2].push_back({0.4 * i, 0.4 * i});
    sets[3].push_back(Point{15, 15} + Point{out.x, out.y} * (i % 2 == 0 ? 5 : 12));
    sets[4].push_back(on_grid + Point{out.y * 0.02, out.x * 0.02});
  }
  return sets;
}

TEST(Voronoi, DegenerateSitesGiveConvexCellsAndWideDoors) {
  std::vector<int> counts;
  for (const std::vector<Point>& sites : degenerate_sites()) {
    generate::Diagram diagram = generate::make_diagram(sites, {30, 30});
    int& count = counts.emplace_back();
    const auto for_each_corner = [&](auto visit) {
      for (Index cell = 0; cell < sites.size(); ++cell) {
        const std::vector<Point> outline = diagram.outline_of(cell);
        for (std::size_t i = 0; i < outline.size(); ++i)
          visit(cell, outline[i], outline[(i + 1) % outline.size()], outline);
      }
    };
    for_each_corner([&](Index cell, Point a, Point b, const std::vector<Point>& outline) {
      if (a == outline.front()) ++count;
      for (const Point other : sites) ASSERT_LE(distance(a, sites[cell]), distance(a, other) + 0.02);
      for (const Point c : outline) ASSERT_GT((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x), -0.02);
    });
    generate::widen_doors(diagram, 1);
    for_each_corner([](Index, Point a, Point b, const std::vector<Point>&) { ASSERT_GE(distance(a, b), 1); });
  }
  EXPECT_THAT(counts, testing::ElementsAre(36, 36, 0, testing::Ge(32), testing::Ge(36)));
}

TEST(Endless, ABlockLooksTheSameWhicheverCentreItWasMadeRound) {
  const Plan first = generate_blocks_round({-1, 4}, {.seed = 5});
  const Fixture a(first);
  const Fixture b(generate_blocks_round({-2, 3}, {.seed = 5}));
  const Point at = first.start.value_or(Plan::Place{}).at;
  for (const float angle : {0.0F, 45.0F, 90.0F}) {
    EXPECT_LT(share_differing(a.picture(a.camera_at(at, angle)), b.picture(b.camera_at(at, angle)), 3), 0.01);
  }
}

TEST(Endless, EveryBlockIsJoinedUp) {
  for (std::uint32_t seed = 0; seed < seeds_to_try() / 4; ++seed) {
    const Plan plan = generate_blocks_round({static_cast<int>(seed) * 1000, -3}, {.seed = seed, .strangeness = 1});
    EXPECT_THAT(check(compile(plan, {.surfaces = false})).problems, IsEmpty()) << seed;
  }
}

TEST(Endless, TheWorldMovesOnWithThePlayerAndStaysOneSize) {
  Settings settings{.threads = 1};
  const GenerateOptions options{.seed = 2, .strangeness = 0};
  const CompileOptions quickly{.surfaces = false, .sliced = true};
  Endless endless(LevelJob(Endless::planner(options), quickly).take(), options, settings, quickly);
  Player& player = endless.session().player();
  const std::size_t cells = endless.level().world.cells.size();
  for (int step = 0; step < 3000; ++step) {
    const Point wanted{0.1 * step + 0.5, 16.3};
    const std::optional<Pose> place = endless.level().locate(0, wanted);
    if (!place) continue;
    player = spawn_player(Stage(endless.level().world).scene(), {}, *place);
    endless.tend({}, 0);
    ASSERT_LT(distance(endless.level().point_of(player.body.pose), wanted), 1e-3);
    ASSERT_LT(endless.level().world.cells.size(), 2 * cells);
  }
  EXPECT_GT(endless.level().point_of(player.body.pose).x, 295);
  EXPECT_FALSE(endless.level().locate(0, {0.75, 0.75}));
}

}  // namespace
}  // namespace liminal::test
