#include <gmock/gmock.h>

#include <cstdlib>

#include "formats/io.hpp"
#include "liminal/check.hpp"
#include "support/fixture.hpp"
#include "support/plans.hpp"
#include "support/system.hpp"

namespace liminal::test {
namespace {

using testing::HasSubstr;

void expect_round_trip(const Plan& plan) {
  SCOPED_TRACE(plan.where);
  const Scratch folder;
  write_level(folder / "out.toml", plan);
  const Fixture before(plan, {.draft = true});
  const Fixture after(read_plan(folder / "out.toml"), {.draft = true});
  EXPECT_NEAR(check(after.level).floor_area, check(before.level).floor_area, 1e-2);
  EXPECT_EQ(after.level.world.portals.size(), before.level.world.portals.size());
  for (const float angle : {10.0F, 100.0F, 190.0F, 280.0F}) {
    const auto view = [&](const Fixture& fixture) {
      return fixture.picture(camera_of(fixture.scene, spawn_player(fixture.scene, fixture.level.movement,
                                                                   fixture.level.start.facing(direction(angle)))));
    };
    EXPECT_LT(share_differing(view(before), view(after), 2), 0.002) << angle;
  }
}

TEST(Convert, OurOwnLevelsDrawTheSamePicture) {
  for (const auto& entry : std::filesystem::recursive_directory_iterator(kSourceFolder / "levels")) {
    if ((entry.path().extension() == ".toml" && entry.path().stem() != "game") || entry.path().extension() == ".tmx")
      expect_round_trip(read_plan(entry.path()));
  }
  expect_round_trip(parse_plan("#2345#\n#.+*o#\n#.#..6\n######", "grid.txt"));
  for (std::uint32_t seed = 0; seed < 10; ++seed) expect_round_trip(random_plan(seed));
}

TEST(Convert, NeverWritesOverItsSource) {
  const Scratch folder;
  folder.write("a.toml", "room.rect = [0, 0, 4, 4] # mine");
  EXPECT_THAT(shell(folder, "liminal convert a.toml -o ./a.toml").errors, HasSubstr("is read from this file"));
  EXPECT_EQ(shell(folder, "liminal map a.toml -o a.toml").exit_code, 2);
  EXPECT_THAT(read_file(folder / "a.toml"), HasSubstr("# mine"));
}

TEST(Convert, NeverWritesOverAPictureThatItReads) {
  const Scratch folder;
  std::filesystem::create_directory(folder / "b_pictures");
  write_png(folder / "b_pictures/mine.png", Image(1, 1, 0xFFFFFFFF));
  write_level(folder / "b.toml",
              read_plan(folder.write("a.toml",
                                     "material.mine = { image = 'b_pictures/mine.png', tint = '#f00' }\nroom = { rect "
                                     "= [0, 0, 4, 4], material = 'mine' }")));
  EXPECT_EQ(read_png(folder / "b_pictures/mine.png").at(0, 0), 0xFFFFFFFF);
  EXPECT_EQ(read_plan(folder / "b.toml").materials.front().image.at(0, 0), 0xFFFF0000);
}

TEST(Map, JoinsPortalsByColourAndKeepsNamesAsText) {
  const Scratch folder;
  write_map(folder / "a.svg", Fixture(R"(title = "<script>&"
    room = [{ name = "</text>", rect = [0, 0, 9, 4] }, { name = "b", zone = "other", rect = [0, 0, 4, 4] }]
    portal = { from = "</text>.east", to = "b.west" })")
                                  .level);
  const std::string svg = read_file(folder / "a.svg");
  EXPECT_THAT(svg,
              testing::AllOf(HasSubstr("&lt;script&gt;&amp;"), HasSubstr(">&lt;/text&gt;<"), HasSubstr(">other<")));
  const std::size_t first = svg.find(R"(" stroke-width="4")");
  EXPECT_NE(svg.find(svg.substr(first - 7, 25), first), std::string::npos);
}

TEST(Corpus, EveryLevelConvertsOrIsRefusedWithItsName) {
  const char* folder = std::getenv("LIMINAL_CORPUS");
  if (folder == nullptr) GTEST_SKIP() << "set LIMINAL_CORPUS to a folder of levels";
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (!entry.is_regular_file()) continue;
    EXPECT_THAT(error_from([&] { expect_round_trip(read_plan(entry.path())); }),
                testing::AnyOf("no error", HasSubstr(entry.path().string())));
  }
}

}  // namespace
}  // namespace liminal::test
