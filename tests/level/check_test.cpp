#include "liminal/check.hpp"

#include <gmock/gmock.h>

#include "support/fixture.hpp"

namespace liminal::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Report report_on(const std::string& toml) {
  return check(compile(parse_level(toml, "test.toml"), {.surfaces = false}));
}

std::string joined_by(const std::string& doorway) {
  return "[[room]]\nrect = [0, 0, 4, 4]\n[[room]]\nname = 'far'\nrect = [5, 0, 9, 4]\n[[room]]\nscenery = true\n" +
         doorway;
}

TEST(Check, SaysWhereAndWhyAWayInFails) {
  EXPECT_THAT(report_on(joined_by("rect = [4, 1, 5, 1.6]")).problems, IsEmpty());
  EXPECT_THAT(report_on(joined_by("rect = [4, 1, 5, 1.5]")).problems,
              ElementsAre(AllOf(HasSubstr("test.toml:3: room \"far\""), HasSubstr("(4, 1.25) is too narrow"))));
  EXPECT_THAT(report_on(joined_by("rect = [4, 1, 5, 2]\nheight = 0.8")).problems,
              ElementsAre(HasSubstr("too low: 0.8 m")));
  EXPECT_THAT(report_on(joined_by("rect = [4, 1, 5, 2]\nfloor = 0.9")).problems, ElementsAre(HasSubstr("0.9 m up")));
  EXPECT_THAT(report_on(joined_by("rect = [4, 1, 5, 2]\n[[pillar]]\nat = [3.6, 1.5]")).problems,
              ElementsAre(HasSubstr("too narrow")));
}

TEST(Check, JudgesWidthsBeyondATeleport) {
  const std::string rule =
      "\n[[room]]\nname = 'porch'\nrect = [20, 0, 24, 4]\n[start]\nat = [21, 1]\n[[rule]]\nfor = 2\nthen.teleport.at = "
      "[1, 1]";
  EXPECT_THAT(report_on(joined_by("rect = [4, 1, 5, 2]" + rule)).problems, IsEmpty());
  EXPECT_THAT(report_on(joined_by("rect = [4, 1, 5, 1.5]" + rule)).problems, ElementsAre(HasSubstr("too narrow")));
}

TEST(Check, FindsItsWayAlongAWindingPassage) {
  EXPECT_THAT(report_on(R"(start.at = [7.156, 6.526]
    pillar = { at = [5.8, 5.9], radius = 0.1 }
    room = [
      { outline = [[9.367, 5.635], [8.126, 8.496], [6.134, 8.425], [4.945, 5.517], [7.208, 4.555]] },
      { outline = [[9.538, 8.954], [8.126, 8.496], [9.367, 5.635], [12.688, 6.827]] },
      { outline = [[12.688, 6.827], [13.482, 7.737], [11.206, 10.638], [9.538, 8.954]] },
      { outline = [[17.093, 7.798], [15.652, 8.816], [13.482, 7.737], [12.688, 6.827], [13.507, 5.475], [16.529, 4.84]] },
      { outline = [[20.736, 6.479], [19.733, 8.347], [17.093, 7.798], [16.529, 4.84], [19.384, 4.61]] },
      { outline = [[22.439, 6.389], [20.736, 6.479], [19.384, 4.61], [19.86, 3.5], [22.66, 2.943]] }])")
                  .problems,
              IsEmpty());
}

TEST(Check, FindsANeckInsideOneRoom) {
  const std::string hall = "start.at = [1, 2]\nroom.rect = [0, 0, 10, 4]\n";
  EXPECT_THAT(report_on(hall + "wall = { from = [5, 0], to = [5, 3.5] }").problems,
              ElementsAre(HasSubstr("part of this room")));
  EXPECT_THAT(report_on(hall + "wall = { from = [5, 0], to = [5, 3.3] }").problems, IsEmpty());
}

TEST(Check, FindsAnExitBehindAPillar) {
  const std::string hall = "start.at = [1, 1]\nexit.at = [9, 1]\nroom.rect = [0, 0, 10, 2]\npillar.at = [5, 1]\n";
  EXPECT_THAT(report_on(hall + "pillar.radius = 0.8").problems, ElementsAre(HasSubstr("the exit at (9, 1)")));
  EXPECT_THAT(report_on(hall + "pillar.radius = 0.3").problems, IsEmpty());
}

TEST(Check, CountsTouchingRoomsAsOneProblem) {
  const Report report = report_on("room = [{ rect = [0, 0, 4, 4] }, { rect = [6, 0, 8, 4] }, { rect = [8, 0, 9, 4] }]");
  EXPECT_EQ(report.unreachable_rooms, 2);
  EXPECT_THAT(report.problems, ElementsAre(HasSubstr("with 1 more beside it")));
}

TEST(Check, FindsPortalsAndPitsWithNoWayOut) {
  const std::string rooms = "room = [{ name = 'a', rect = [0, 0, 4, 4] }, { name = 'b', rect = [6, 0, 10, 4] }]\n";
  const std::string there = "[[portal]]\nfrom = 'a.east'\nto = 'b.west'\none_way = true\n";
  EXPECT_THAT(report_on(rooms + there).problems, ElementsAre(HasSubstr("test.toml:2: this portal is a trap")));
  EXPECT_THAT(report_on(rooms + there + "[[portal]]\nfrom = 'b.east'\nto = 'a.west'\none_way = true").problems,
              IsEmpty());
  EXPECT_THAT(report_on(rooms + there + "[[exit]]\nat = [8, 2]").problems, IsEmpty());
  EXPECT_THAT(
      report_on("room = [{ rect = [0, 0, 8, 8] }, { name = 'pit', rect = [3, 3, 5, 5], floor = -2, ceiling = 2 }]")
          .warnings,
      ElementsAre(HasSubstr("room \"pit\"")));
}

}  // namespace
}  // namespace liminal::test
