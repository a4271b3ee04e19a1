#include <gmock/gmock.h>

#include "core/random.hpp"
#include "liminal/check.hpp"
#include "liminal/route.hpp"
#include "support/fixture.hpp"
#include "support/system.hpp"

namespace liminal::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// The floor of a grid's level, drawn again from the compiled cells.
std::string floor_of(const std::string& text, int width, int height, const char* file = "map.txt") {
  const Level level = compile(parse_plan(text, file), {.surfaces = false});
  std::string rows;
  for (int y = height - 1; y >= 0; --y, rows += '\n') {
    for (int x = 0; x < width; ++x) rows += level.locate(0, {2 * x + 1.1, 2 * y + 0.9}) ? '0' : '1';
  }
  return rows;
}

TEST(Grid, EverySpellingGivesTheSameFloor) {
  const std::string clean = "11111\n10011\n11001\n11111\n";
  for (const char* text : {
           "11111\r\n10011\r\n\r\n11001\r\n11111",
           "\uFEFF1,1,1,1,1\n1,0,0,1,1\n1,1,0,0,1\n1,1,1,1,1\n",
           "My map;;;;\n;;;;\n1;1;1;1;1\n1;;;12;1\n1;3;;;1\n1;1;1;1;1\n",
           "1\t1\t1\t1\t1\n1\t0\t0\t1\t1\n1\t1\t0\t0\t1\n1\t1\t1\t1\t1\n",
           "5 4\n1 1 1 1 1\n1 0 0 1 1\n1 1 0 0 1\n1 1 1 1 1\n",
           "4\n5\n11111\n10011\n11001\n11111\n",
           "# level 1\n  11111\n  10011\n  11001\n  11111\nthe end\n",
           "#define W 5\nint map[4][5] = {\n {1,1,1,1,1}, // north\n {1,0,0,1,1},\n {1,1,0,0,1},\n {1,1,1,1,1}\n};\n",
           "int map[] = {1,1,1,1,1,\n1,0,0,1,1,\n1,1,0,0,1,\n1,1,1,1,1};",
           "[[1, 1, 1, 1, 1], [1, 0, 0, 1, 1], [1, 1, 0, 0, 1], [1, 1, 1, 1, 1]]",
           "MAP = [\n  \"#####\",\n  \"#..##\",\n  \"##..#\",\n  \"#####\",\n]\n",
           R"("1","1","1","1","1"
"1","0","0","1","1"
"1","1","0","0","1"
"1","1","1","1","1")",
           "A small maze\n#####\n#  ##\n## P#\n#####\n",
           "# # # # #\n# . . # #\n# # . . #\n# # # # #\n",
           "level = [\n  'WWWWW',\n  'W  WW',\n  'WW PW',\n  'WWWWW',\n]",
           "map += L\"#####\";\nmap += L\"#..##\";\nmap += L\"##..#\";\nmap += L\"#####\";",
           "+---+\n|  ++\n+-  |\n+---+\n",
           "█████\n█  ██\n██  █\n█████\n",
           "[1,1,1,1,1],\n[1,_,_,1,1],\n[1,1,_,_,1],\n[1,1,1,1,1],\n",
           "XXXXX\nX  XX\nXX  X\nXXXXX\n",
           "type octile\nheight 4\nwidth 5\nmap\n@@@@@\n@.GT@\n@WS.@\n@@@@O\n",
       }) {
    EXPECT_EQ(floor_of(text, 5, 4), clean) << text;
  }
  EXPECT_EQ(floor_of("#####\n#.ab#\n#box#", 5, 3), "11111\n10001\n10001\n");
  EXPECT_EQ(floor_of("NO a.xpm\nf 1, 2,3\n\n1111\n1N01\n 1021\n 1111", 5, 4, "a.CUB"), clean);
}

TEST(Grid, RandomTilesKeepTheirPlacesAndArea) {
  for (std::uint32_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    std::string text;
    for (int i = 1; i <= 9 * 7; ++i)
      text += std::string(1, i == 1 || random.chance(0.6F) ? '0' : '1') + (i % 9 == 0 ? "\n" : "");
    ASSERT_EQ(floor_of(text, 9, 7), text);
    const Level level = compile(parse_plan(text, "map.txt"), {.surfaces = false});
    ASSERT_NEAR(check(level).floor_area, 4.0 * static_cast<double>(std::ranges::count(text, '0')), 1e-3);
  }
}

TEST(Grid, AMissingStartGoesInTheLargestArea) {
  const Plan plan = parse_plan("0100000\n0100000\n1100000\n", "map.txt");
  const Point start = plan.start.value_or(Plan::Place{}).at;
  EXPECT_EQ(start.x, 9);
  EXPECT_EQ(start.y, 3);
  EXPECT_EQ(parse_plan("####\n#.<#\n####", "map.txt").start.value_or(Plan::Place{}).angle, 180);
}

TEST(Grid, MistakesAreGivenWithTheirPlace) {
  const auto error = [](const std::string& text, const char* file = "m.txt") {
    return error_from([&] { parse_plan(text, file); });
  };
  EXPECT_THAT(error("1,1,1\n1,0\n1,1,1\n"), HasSubstr("m.txt:2: this row has 2 tiles"));
  EXPECT_THAT(error("1,,1\n1,0,1\n1,1,1\n"), HasSubstr("m.txt:1: a field is empty"));
  EXPECT_THAT(error("legend.A = { mirror = true, facing = 'north' }\ngrid.tiles = 'A..#'", "m.toml"),
              HasSubstr("floor to its north"));
  EXPECT_THAT(error("title = 'é' # é\n[legend]\né = 'brick'", "m.toml"),
              HasSubstr("m.toml:3: a character that is not ASCII"));
  std::string deep;
  for (int i = 0; i < 100'000; ++i) deep += "a.";
  EXPECT_THAT(error(deep + "a = 1", "m.toml"), HasSubstr("at most 64 parts"));
  EXPECT_THAT(error("111\nhello\n111\n"), HasSubstr("m.txt:2: "));
  EXPECT_THAT(error("111\n111\n"), HasSubstr("every tile is a wall"));
  EXPECT_THAT(error("hello"), HasSubstr("no level was found"));
  EXPECT_THAT(error(std::string(2000, '0') + '\n' + std::string(2000, '0')), HasSubstr("the limit is 1750"));
  EXPECT_THAT(error("type octile\nheight 3\nwidth 2\nmap\n..\n..\n"), HasSubstr("has 2 rows"));
  EXPECT_THAT(error("F 1,2,300\n111\n1N1\n111", "m.cub"), HasSubstr("m.cub:1: F should be"));
  EXPECT_THAT(error("1111\n1NS1\n1111", "m.cub"), HasSubstr("m.cub:2:3: there is a start already"));
  EXPECT_THAT(error("[[grid]]\ntiles = '''\n  ###\n  #?#\n'''", "m.toml"),
              HasSubstr("m.toml:4:4: \"?\" is not in the legend"));
  EXPECT_THAT(error("legend.A.portal = 'B'\ngrid.tiles = '.A.B'", "m.toml"), HasSubstr("more than one side"));
  EXPECT_THAT(error("legend.A.portal = 'B'\ngrid.tiles = 'A..#'", "m.toml"),
              HasSubstr("m.toml:1: the portal needs one stretch of \"B\""));
}

TEST(Grid, NothingSlipsBetweenDiagonalTiles) {
  const Fixture fixture("legend.L.light = { brightness = 50 }\ndefaults.ambient = 0\ngrid.tiles = '''\n#.\nL#'''");
  EXPECT_NEAR(fixture.depths(fixture.camera_at({1, 1}, 45)).centre(), std::sqrt(2), 1e-3);
  EXPECT_EQ(fixture.exact_light(fixture.place({3, 3})), 0);
  EXPECT_FALSE(find_route(fixture.scene, {.radius = 0}, fixture.place({1, 1}), fixture.place({3, 3})));
  Player player = fixture.player_at({1, 1}, 45);
  fixture.run(player, kForward, 120);
  EXPECT_LT(fixture.point_of(player).x, 1.71);
}

TEST(Grid, LooksTheSameFromWholeNumbersWhenShiftedBelowZero) {
  const std::string tiles = "grid.tiles = '''\n.....\n.#.2.\n.....\n..#..'''\n";
  const Fixture plain(tiles);
  const Fixture shifted(tiles + "grid.at = [-8, -4]");
  for (const float angle : {0.0F, 90.0F, 180.0F, 270.0F, 45.0F}) {
    const Image expected = plain.picture(plain.camera_at({8, 2}, angle));
    EXPECT_LT(share_differing(expected, shifted.picture(shifted.camera_at({-0.0, -2}, angle)), 8), 0.01) << angle;
  }
}

TEST(Grid, ALegendGivesHeightsDoorsThingsAndPortals) {
  const Fixture fixture(R"(
[[grid]]
tiles = """
█████████
A.==p=+.█
█████████
"""
[[grid]]
tile = 1
tiles = "B..."
[legend]
"█" = "brick"
"=" = { floor = 0.25, name = "stage" }
p = { thing = "plant", light = { colour = "#f00" } }
A = { portal = "B", height = 2 }
)");
  EXPECT_THAT(check(fixture.level).problems, IsEmpty());
  EXPECT_EQ(fixture.place({9, 3}).z, 0.25F) << "the plant stands on its neighbours' floor";
  Player player = fixture.player_at({5, 3});
  fixture.run(player, kForward, 240);
  EXPECT_NEAR(fixture.point_of(player).x, 12.66, 0.01);
  fixture.run(player, {.forward = 127, .use = true}, 150);
  EXPECT_GT(fixture.point_of(player).x, 15);
  player = fixture.player_at({3, 3}, 180);
  fixture.run(player, kForward, 60);
  EXPECT_EQ(fixture.level.zones[fixture.level.zone_of(player.body.pose.cell)].name, "grid2");
  EXPECT_EQ(player.body.pose.scale, 0.5F);
}

TEST(Grid, AGridsOwnLegendIsForItAloneAndABlankRowIsWall) {
  const std::string hall = "[[grid]]\ntiles = 'A..A'\nlegend.A.portal = 'A'\n";
  const Plan plan = parse_level(hall + hall + "[[grid]]\ntiles = \"A.\\n  \\n..\"\nlegend.A.light = true", "a.toml");
  EXPECT_EQ(plan.portals.size(), 4);
  EXPECT_EQ(plan.lights.at(0).place.at, (Point{1, 5}));
}

TEST(Grid, ACubWallShowsThePictureOfTheWayYouLook) {
  const Scratch folder;
  std::filesystem::create_directory(folder / "maps");
  folder.write("red.xpm",
               "/* XPM */\nstatic char *a[] = {\n/* \"note\" */\n\"2 1 2 2\",\n\"aa c #F00\",\n\". c "
               "#FFFF00000000\",\n\"aaaa\"};");
  const Plan plan = read_plan(folder.write("maps/a.cub", "NO ./red.xpm\nSO gone.xpm\nC 0,0,255\n111\n1N1\n111"));
  EXPECT_THAT(plan.warnings, ElementsAre(HasSubstr("gone.xpm")));
  const Fixture fixture(plan);
  const auto is_red = [](Colour colour) { return colour.r > 0.6F && colour.g < 0.1F; };
  EXPECT_GT(share_matching(fixture.picture(fixture.camera_at({3, 3}, 90)), is_red), 0.9);
  EXPECT_EQ(share_matching(fixture.picture(fixture.camera_at({3, 3}, 270)), is_red), 0);
}

}  // namespace
}  // namespace liminal::test
