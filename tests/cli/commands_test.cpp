#include <gmock/gmock.h>

#include <cstring>
#include <nlohmann/json.hpp>

#include "formats/io.hpp"
#include "support/fixture.hpp"
#include "support/system.hpp"

namespace liminal::test {
namespace {

using testing::HasSubstr;

class Commands : public testing::Test {
 protected:
  void SetUp() override {
    folder.write(
        "room.toml",
        "defaults.material = 'lino'\nstart.at = [0, 0]\n[[room]]\nname = 'a'\nrect = [-4, -4, 4, 4]\nceiling_material "
        "= 'sky'\n"
        "[[room]]\nname = 'b'\nzone = 'far'\nrect = [-8, -8, 8, 8]\n[[portal]]\nfrom = 'a.east'\nto = 'b.west'");
  }

  Scratch folder;
};

TEST_F(Commands, RouteListsItsPointsAcrossZonesAndNoRouteIsAnAnswer) {
  const auto route =
      nlohmann::json::parse(shell(folder, "liminal route room.toml --from -2,0 --to far:0,0 --json").output);
  EXPECT_EQ(route,
            nlohmann::json::parse(R"({"reachable": true, "length": 10, "points": [[-2, 0], [4, 0], [-8, 0], [0, 0]],
    "zones": ["main", "main", "far", "far"], "crossings": [2]})"));
  const Printed none = shell(folder, "liminal route room.toml --to 1,1 --radius 5 --json");
  EXPECT_EQ(none.exit_code, 0);
  EXPECT_EQ(nlohmann::json::parse(none.output)["reachable"], false);
  EXPECT_THAT(none.errors, HasSubstr("no room to stand"));
}

TEST_F(Commands, LabWarnsOfWhatTheImporterGuessed) {
  folder.write("odd.txt", "#####\n#.~.#\n#...#\n#####\n");
  const Printed lab = shell(folder, "liminal lab odd.txt -o lab.png");
  EXPECT_EQ(lab.exit_code, 0);
  EXPECT_THAT(lab.errors, HasSubstr("taken for floor: ~"));
}

TEST_F(Commands, GenerateWritesWhatASeedPlaysAndRefusesOptionsWithTheirRange) {
  ASSERT_EQ(shell(folder, "liminal generate voronoi --seed 4 --rooms 5 -o cave.toml").exit_code, 0);
  EXPECT_EQ(shell(folder, "liminal check cave.toml").output, shell(folder, "liminal check voronoi:4 --rooms 5").output);
  const Printed refused = shell(folder, "liminal generate backrooms --strangeness 2 -o a.toml");
  EXPECT_EQ(refused.exit_code, 2);
  EXPECT_THAT(refused.errors, HasSubstr("0..1"));
}

TEST_F(Commands, NoCommandWritesOverWhatSomeoneMade) {
  const std::string generate = "liminal generate backrooms --rooms 5 -o level.toml";
  shell(folder, generate);
  EXPECT_EQ(shell(folder, generate + " --seed 2").errors, "") << "it was not edited";
  const std::string edited = "# mine\n" + read_file(folder / "level.toml");
  folder.write("level.toml", edited);
  EXPECT_THAT(shell(folder, generate).errors, HasSubstr("has been edited"));
  EXPECT_EQ(shell(folder, "cat *kept*").output, edited);

  write_png(folder / "wall.png", Image(4, 4, 0xFFFF0000));
  folder.write("walled.toml", "room = { rect = [0, 0, 4, 4], material = 'wall.png' }");
  for (const std::string command : {"render", "lab"})
    EXPECT_EQ(shell(folder, "liminal " + command + " walled.toml -o wall.png").exit_code, 1);
  EXPECT_EQ(read_png(folder / "wall.png").width(), 4);
}

TEST_F(Commands, RenderWritesThePictureAndDepthInTheViewersMetres) {
  ASSERT_EQ(shell(folder, "liminal render room.toml -o v.png --depth v.pfm --at -1,-2 --size 5x41 --fov 20").exit_code,
            0);
  const Fixture fixture(read_plan(folder / "room.toml"));
  Camera camera = fixture.camera_at({-1, -2});
  camera.fov = 20;
  EXPECT_EQ(share_differing(read_png(folder / "v.png"), fixture.picture(camera, 5, 41), 0), 0);

  const std::string header = "Pf\n5 41\n-1.0\n";
  const std::string bytes = read_file(folder / "v.pfm");
  std::array<std::array<float, 5>, 41> rows{};
  ASSERT_EQ(bytes.size(), header.size() + sizeof rows);
  ASSERT_TRUE(bytes.starts_with(header));
  std::memcpy(rows.data(), bytes.data() + header.size(), sizeof rows);
  EXPECT_NEAR(rows[0][2], 1.134, 1e-3) << "the floor comes first";
  EXPECT_NEAR(rows[19][2], 13, 1e-3) << "5 m to the portal, and 16 m at half size";
  EXPECT_EQ(rows[40][2], kInfinity);
}

TEST_F(Commands, APlaceMayNameItsZone) {
  EXPECT_EQ(shell(folder, "liminal render room.toml -o v.png --at far:-7,-7 --angle -90 --size 8x8").exit_code, 0);
  EXPECT_THAT(shell(folder, "liminal render room.toml -o v.png --at -7,-7").errors,
              HasSubstr("(-7, -7), which is in no room"));
  EXPECT_THAT(shell(folder, "liminal render room.toml -o v.png --at fur:1,1").errors,
              HasSubstr("did you mean \"far\""));
}

TEST_F(Commands, CheckReportsAsJsonAndFailsOnProblems) {
  const Printed good = shell(folder, "liminal check room.toml --json");
  EXPECT_EQ(good.exit_code, 0);
  EXPECT_EQ(nlohmann::json::parse(good.output),
            nlohmann::json::parse(
                R"({"rooms":2,"cells":2,"portals":2,"floor_area":320,"unreachable_rooms":0,"problems":[]})"));
  folder.write("room.toml", read_file(folder / "room.toml") + "\nbodies = false");
  const Printed bad = shell(folder, "liminal check room.toml --json");
  EXPECT_EQ(bad.exit_code, 1);
  EXPECT_EQ(nlohmann::json::parse(bad.output)["problems"].size(), 1);
}

TEST_F(Commands, BenchDrawsEachPoseHoweverTheFileWasSaved) {
  for (const char* poses : {"x,y,angle\n0,0,0\n1,-1.5,90\n-3,2,200\n",
                            "\xEF\xBB\xBFMy poses\r\n\r\nAngle;X;Y\r\n0;0;0\r\n90;1;-1,5\r\n;;\r\n200;-3;2"}) {
    folder.write("poses.csv", poses);
    const auto figures = nlohmann::json::parse(
        shell(folder, "liminal bench room.toml --poses poses.csv --size 64x36 --threads 2 --json").output);
    EXPECT_EQ(figures["frames"], 3);
    EXPECT_GE(figures["p99_ms"], figures["median_ms"]);
    EXPECT_GT(figures["mean_ms"], 0);
  }
  folder.write("poses.csv", "x,y,angle\n0,0,0\n1,two,90\n");
  EXPECT_THAT(shell(folder, "liminal bench room.toml --poses poses.csv").errors,
              HasSubstr("poses.csv:3: there is no number for y"));
}

TEST_F(Commands, BadInputExitsWith1AndBadUsageWith2) {
  for (const char* command : {"check lost.toml", "check .", "render room.toml -o lost/v.png --size 8x8"}) {
    const Printed outcome = shell(folder, std::string("liminal ") + command);
    EXPECT_EQ(outcome.exit_code, 1) << command;
    EXPECT_EQ(std::ranges::count(outcome.errors, '\n'), 1) << outcome.errors;
  }
  for (const char* command :
       {"check", "fly", "render room.toml", "render room.toml -o v.png --size 0x9", "bench room.toml --fov nan",
        "render room.toml -o v.png --at 3", "bench room.toml --threads 1.5"}) {
    EXPECT_EQ(shell(folder, std::string("liminal ") + command).exit_code, 2) << command;
  }
}

#ifdef __linux__
TEST_F(Commands, WithNoDisplayPlayPointsToRender) {
  const Printed outcome = shell(
      folder, "env -u DISPLAY -u WAYLAND_DISPLAY -u XDG_RUNTIME_DIR SDL_VIDEO_DRIVER=x11,offscreen timeout 60 liminal");
  EXPECT_EQ(outcome.exit_code, 1);
  EXPECT_THAT(outcome.errors, testing::AllOf(HasSubstr("no display"), HasSubstr("liminal render")));
}
#endif

}  // namespace
}  // namespace liminal::test
