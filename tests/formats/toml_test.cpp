#include <gmock/gmock.h>

#include "formats/io.hpp"
#include "level/materials/built_in.hpp"
#include "liminal/check.hpp"
#include "support/fixture.hpp"
#include "support/system.hpp"

namespace liminal::test {
namespace {

using testing::HasSubstr;

TEST(Toml, EachMistakeGetsItsLineAndCause) {
  const std::string room = "[[room]]\nname = 'a'\nrect = [0, 0, 4, 4]\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "test.toml:1: the level has no rooms"},
      {"\n[[room]\n", "test.toml:2: "},
      {"version = 2\nwater = 1", "test.toml:1: this level is version 2"},
      {room + "cieling = 3", R"(test.toml:4: unknown key "cieling" in room; did you mean "ceiling"?)"},
      {room + "floor = '2m'", R"(test.toml:4: "floor" should be a number)"},
      {room + "floor = nan", R"(test.toml:4: "floor" should be from)"},
      {room + "floor = 2\nceiling = 1", "test.toml:1: the ceiling (1) is below the floor (2)"},
      {room + "wall_material = 'walpaper'",
       R"(test.toml:4: there is no material called "walpaper"; did you mean "wallpaper"?)"},
      {room + "wall_material = 'lost.png'", "test.toml:4: lost.png: cannot read it"},
      {room + "ambient_colour = 'red'", "test.toml:4: \"ambient_colour\" should be a colour"},
      {room + "holes = [[5, 5, 6, 6]]", "a hole lies outside it"},
      {room + room, R"(test.toml:5: the name "a" is already used, at test.toml:2)"},
      {room + "[[room]]\nrect = [2, 2, 6, 6]", R"(test.toml:4: this room overlaps room "a" near)"},
      {room + "[[room]]\nrect = [0, 0, 4, 4]", R"(test.toml:4: this room overlaps room "a" near)"},
      {room + "[[room]]\nrect = [9, 0, 9, 4]", "test.toml:4: this room has no area"},
      {room + "[[room]]\nrect = [9000, 0, 9004, 4]", "test.toml:4: (9000, 0) makes its zone more than 3500 m across"},
      {room + "[[room]]\noutline = [[5, 0], [9, 4], [9, 0], [5, 4]]",
       "test.toml:4: the outline of this room crosses itself at (7, 2)"},
      {room + "[[portal]]\nfrom = 'a.east'\nto = 'b.west'", R"(test.toml:6: there is no side called "b.west")"},
      {room + "[[portal]]\nfrom = 'a.east'", R"(test.toml:4: "to" is missing)"},
      {room + "[[portal]]\nfrom = 'a.east'\nto = 'a.west'\n[[portal]]\nfrom = 'a.east'\nto = 'a.north'",
       "test.toml:7: a portal already leaves"},
      {room + "sides.d = [[1, 1], [2, 1]]\n[[portal]]\nfrom = 'a.d'\nto = 'a.west'",
       R"(test.toml:4: side "a.d" does not lie along)"},
      {room + "sides.d = [[3, 0], [5, 0]]\n[[portal]]\nfrom = 'a.d'\nto = 'a.west'",
       "no room in front of it from (4, 0) to (5, 0)"},
      {room + "[start]\nat = [9, 9]", "test.toml:4: the start is at (9, 9), which is in no room"},
      {room + "[[thing]]\nmaterial = 'cone'\nat = [1, 1]\nzone = 'mian'",
       R"(test.toml:7: no room is in zone "mian"; did you mean "main"?)"},
      {room + "[[wall]]\nfrom = [7, 7]\nto = [8, 8]", "test.toml:4: this touches no room"},
  };
  for (const auto& [text, message] : cases) {
    EXPECT_THAT(error_from([&] { compile(parse_level(text, "test.toml")); }), HasSubstr(message));
  }
}

TEST(Toml, ALevelAsPeopleTypeItGivesTheSamePicture) {
  const Fixture clean(
      "[fog]\ncolour = '#336699'\nhalf_distance = 5\n[[room]]\nname = 'hall'\nrect = [0, 0, 8, 4]\nwall_material = "
      "'lino'\n"
      "[[portal]]\nfrom = 'hall.east'\nto = 'hall.west'");
  const Fixture typed(
      "\xEF\xBB\xBF# My level\r\n\r\n[Fog]\r\nColor = '369'\r\nhalf-distance = 5.0\r\n[Room]\r\nName = 'Hall'\r\n"
      "outline = [[0, 0], [0, 4], [8, 4], [8, 0], [0, 0],]\r\nWALL_MATERIAL = ' Lino'\r\n"
      "sides = { East = [[8, 4], [8, 0]], West = [[0, 0], [0, 4]] }\r\n[[portal]]\r\nfrom = 'HALL.east'\r\nto = "
      "'hall.West'\r\n\r\n");
  EXPECT_EQ(clean.picture(clean.camera_at({1, 1}, 10)), typed.picture(typed.camera_at({1, 1}, 10)));
}

TEST(Toml, PicturesAreFoundBesideTheLevelAndKeepTheirShape) {
  const Scratch folder;
  Image picture(3, 6, 0x80FF8000);
  picture.at(1, 2) = 0xFF123456;
  write_png(folder / "wall.png", picture);
  const Plan plan = read_plan(folder.write(
      "level.toml",
      "material.mine = { image = 'wall.png', size = 1 }\nroom = { rect = [0, 0, 4, 4], material = 'mine' }"));
  ASSERT_EQ(plan.materials.size(), 1);
  EXPECT_EQ(plan.materials[0].size, (Vec2{1, 2}));
  EXPECT_EQ(plan.materials[0].image.at(1, 2), 0xFF123456);
  EXPECT_EQ(plan.materials[0].image.at(2, 5), 0x80FF8000);

  folder.write("wall.png", read_file(folder / "wall.png").substr(0, 50));
  EXPECT_THAT(error_from([&] { read_plan(folder / "level.toml"); }),
              HasSubstr("wall.png: cannot read it as a PNG picture"));
}

TEST(Toml, ALevelCanAskForQuakesNumbersAndChangeSome) {
  const Plan plan = parse_level(
      "movement = { preset = 'quake', gravity = 5 }\nroom = { rect = [0, 0, 4, 4], material = 'lino' }", "test.toml");
  EXPECT_EQ(plan.movement.speed, 10);
  EXPECT_EQ(plan.movement.gravity, 5);
}

TEST(Toml, ASeeThroughWallBlocksBodiesButNotSight) {
  const Fixture fixture(
      "room = { rect = [0, 0, 8, 4], material = 'lino' }\nwall = { from = [4, 0], to = [4, 4], material = 'glass' }");
  Player player = fixture.player_at({1, 2});
  EXPECT_NEAR(fixture.depths(camera_of(fixture.scene, player)).centre(), 7, 1e-3);
  fixture.run(player, kForward, 200);
  EXPECT_NEAR(fixture.point_of(player).x, 3.7, 0.01);
}

TEST(Toml, EveryExampleInTheDocsPassesCheck) {
  int examples = 0;
  for (const char* page : {"README.md", "docs/level-format.md", "docs/grids.md", "docs/rules.md"}) {
    const std::string text = read_file(kSourceFolder / page);
    for (std::size_t start = text.find("```toml\n"); start != std::string::npos;
         start = text.find("```toml\n", start)) {
      start += 8;
      const std::string example = text.substr(start, text.find("```", start) - start);
      EXPECT_THAT(check(Fixture(example).level).problems, testing::IsEmpty()) << example;
      ++examples;
    }
  }
  EXPECT_GE(examples, 3);
}

TEST(Toml, TheDocsListEveryBuiltInMaterialAndSound) {
  const std::string text = read_file(kSourceFolder / "docs/level-format.md");
  for (const std::string_view name : kSoundNames) EXPECT_TRUE(text.contains(std::format("`{}`", name))) << name;
  for (const std::string_view name : built_in_material_names())
    EXPECT_TRUE(text.contains(std::format("`{}`", name))) << name;
}

}  // namespace
}  // namespace liminal::test
