#include <gmock/gmock.h>

#include <format>

#include "liminal/check.hpp"
#include "support/fixture.hpp"
#include "support/wad_builder.hpp"

namespace liminal::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;

// Two rooms of 4 m apart from each other, the second higher. The first has a pocket behind its east wall.
Plan two_rooms(const std::string& east_wall, const std::string& far_south_wall, const std::string& space = "ZDoom") {
  std::string text =
      std::format("// a comment\nNAMESPACE = \"{}\"; /* {{ */ future {{ note = \"}};\\\"\"; }}\n", space);
  text += "thing { x = 64.; y = 0x20; type = 1; }\n";
  for (const auto [x, y] : {std::array{0, 0},
                            {0, 128},
                            {128, 128},
                            {128, 0},
                            {512, 0},
                            {512, 128},
                            {640, 128},
                            {640, 0},
                            {144, 128},
                            {144, 0}}) {
    text += std::format("vertex {{ x = {}; Y = {}; }}\n", x, y);
  }
  const auto line = [&](int from, int to, int side, const std::string& more = "") {
    text += std::format("linedef {{ v1 = {}; v2 = {}; sidefront = {}; {} }}\n", from, to, side, more);
  };
  for (const int from : {3, 0, 1}) line(from, (from + 1) % 4, 0);
  line(2, 3, 0, "sideback = 2; " + east_wall);
  for (const int from : {4, 5, 6}) line(from, from + 1, 1);
  line(7, 4, 1, far_south_wall);
  for (const auto [from, to] : {std::array{2, 8}, {8, 9}, {9, 3}}) line(from, to, 2);
  for (const auto [floor, ceiling] : {std::array{0, 128}, {16, 136}, {0, 128}}) {
    text += std::format("sidedef {{ sector = {}; texturemiddle = \"-\"; }}\n", std::ranges::count(text, '%'));
    text += std::format(
        "sector {{ id = {0}; heightfloor = {0}; heightceiling = {1}; texturefloor = \"%\"; textureceiling = \"A\"; "
        "}}\n",
        floor, ceiling);
  }
  return parse_plan(wad_of({{"ANY", ""}, {"TEXTMAP", text}, {"ENDMAP", ""}}), "a.wad");
}

float depth_ahead(const Plan& plan) {
  const Fixture fixture(plan);
  return fixture.depths(fixture.camera_at({2, 1})).centre();
}

TEST(Udmf, SetPortalLeadsOneWayAndPinsTheFirstVertexToTheSecond) {
  const Fixture fixture(two_rooms("special = 156; arg0 = 5; arg2 = 1; arg3 = 1;", "id = 5;"));
  EXPECT_EQ(check(fixture.level).portals, 1);
  Player player = spawn_player(fixture.scene, fixture.level.movement, fixture.level.start);
  fixture.run(player, kForward, 120);
  EXPECT_NEAR(fixture.point_of(player).x, 19, 1e-3);
  EXPECT_NEAR(fixture.point_of(player).y, 3.5, 0.01);
}

TEST(Udmf, AlignmentShiftsHeightByFloorsOrCeilingsOrNotAtAll) {
  for (const auto [alignment, units] : {std::array{0, 0}, {1, 16}, {2, 8}, {7, 0}}) {
    const Fixture fixture(
        two_rooms(std::format("special = 156; arg0 = 5; arg3 = {};", alignment), "moreids = \"4 5\";"));
    const Portal& portal = fixture.level.world.portals.front();
    EXPECT_NEAR(portal.far_from_near.height(0), units * 1.2 / 32, 1e-5);
    EXPECT_FALSE(portal.passes_bodies);
  }
}

TEST(Udmf, TheNamespaceDecidesWhatSpecialsMean) {
  EXPECT_NEAR(depth_ahead(two_rooms("special = 301; id = 3;", "special = 301; id = 3;", "eternity")), 6, 1e-3);
  EXPECT_NEAR(depth_ahead(two_rooms("special = 182;", "")), 6, 1e-3);
  EXPECT_NEAR(depth_ahead(two_rooms("special = 182;", "", "doom")), 2.5, 1e-3);
  EXPECT_NEAR(depth_ahead(two_rooms("special = 376; id = 3;", "special = 377; id = 3;", "doom")), 6, 1e-3);
}

TEST(Udmf, ALineActsInEachWayThatItsFlagsAllow) {
  const auto ways = [](const std::string& flags) {
    const Plan plan = two_rooms("special = 11; arg0 = 16; arg1 = 16; " + flags, "");
    const Plan::Line& line = plan.lines.at(3);
    return std::array{line.right.face.on_cross != kNone, line.left.face.on_cross != kNone,
                      line.right.face.on_use != kNone, line.left.face.on_use != kNone};
  };
  EXPECT_EQ(ways("playercross = true;"), (std::array{true, true, false, false}));
  EXPECT_EQ(ways("playercross = true; firstsideonly = true; playeruse = true;"),
            (std::array{true, false, true, false}));
  EXPECT_EQ(ways("playeruse = true; playeruseback = true;"), (std::array{false, false, true, true}));
}

TEST(Udmf, WhatIsLeftOutIsCountedInOneWarning) {
  EXPECT_THAT(two_rooms("special = 181;", "special = 160;").warnings,
              Contains(AllOf(HasSubstr("slopes (1)"), HasSubstr("3D floors (1)"))));
  EXPECT_THAT(two_rooms("special = 156; arg0 = 9;", "special = 80;").warnings,
              Contains(AllOf(HasSubstr("no destination (1)"), HasSubstr("scripts (1)"))));
}

TEST(Udmf, MistakesAreGivenWithTheirLine) {
  EXPECT_THAT(error_from([] { two_rooms("special 1;", ""); }),
              HasSubstr("a.wad: ANY: TEXTMAP line 17: expected \"=\""));
  EXPECT_THAT(error_from([] { two_rooms("", "sideback = 9;"); }),
              HasSubstr("line 21: this linedef leads to sidedef 9"));
}

TEST(Hexen, AnEmptyBehaviorLumpMeansLongerRecordsWithArguments) {
  std::string lines;
  for (int i = 0; i < 4; ++i) {
    const std::string action =
        i == 2 ? std::string{'\x9C', 7, 0, 0, 0, 0} : std::string{i == 0 ? '\x79' : '\0', 7, 0, 0, 0, 0};
    lines += shorts({i, (i + 1) % 4, 1}) + action + shorts({0, -1});
  }
  const Plan plan =
      parse_plan(wad_of({{"MAP01", ""},
                         {"THINGS", shorts({0, 32, 96, 0, 90, 1, 0x107, 0, 0, 0})},
                         {"LINEDEFS", lines},
                         {"SIDEDEFS", shorts({0, 0}) + name_of("-") + name_of("-") + name_of("A") + shorts({0})},
                         {"VERTEXES", shorts({0, 0, 0, 128, 128, 128, 128, 0})},
                         {"SECTORS", shorts({0, 128}) + name_of("A") + name_of("A") + shorts({160, 0, 0})},
                         {"BEHAVIOR", ""}}),
                 "a.wad");
  EXPECT_EQ(plan.start.value_or(Plan::Place{}).at, (Point{1, 3}));
  EXPECT_GT(depth_ahead(plan), 100);
}

}  // namespace
}  // namespace liminal::test
