#include <gmock/gmock.h>

#include <format>

#include "formats/io.hpp"
#include "liminal/check.hpp"
#include "support/fixture.hpp"
#include "support/system.hpp"

namespace liminal::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// Tile 1 is red with a green top left quarter, and tile 2 is blue.
class Tiled : public testing::Test {
 protected:
  Tiled() {
    Image sheet(19, 10, 0xFFFF0000);
    for (int i = 0; i < 64; ++i) sheet.at(10 + i % 8, 1 + i / 8) = 0xFF0000FF;
    for (int i = 0; i < 16; ++i) sheet.at(1 + i % 4, 1 + i / 4) = 0xFF00FF00;
    write_png(folder / "sheet.png", sheet);
    folder.write("set.tsx",
                 R"(<tileset name="set" tilewidth="8" tileheight="8" margin="1" spacing="1"><image source="sheet.png"/>
      <tile id="1" type="wall"/></tileset>)");
  }

  [[nodiscard]] Plan tmx(const std::string& body, const std::string& attributes = R"(width="3" height="2")") const {
    return read_plan(
        folder.write("map.tmx", std::format(R"(<map orientation="orthogonal" tilewidth="8" tileheight="8" {}>
      <tileset firstgid="1" source="set.tsx"/>{}</map>)",
                                            attributes, body)));
  }

  [[nodiscard]] std::string as_toml(const Plan& plan) const {
    write_level(folder / "out.toml", plan);
    return read_file(folder / "out.toml");
  }

  Scratch folder;
};

std::string layer(const std::string& data, const std::string& attributes = R"(encoding="csv")") {
  return std::format(R"(<layer name="a" width="3" height="2"><data {}>{}</data></layer>)", attributes, data);
}

TEST_F(Tiled, EveryEncodingGivesOnePlan) {
  const std::string expected = as_toml(tmx(layer("1,1,2,\n1,2147483649,0")));
  EXPECT_EQ(check(Fixture(tmx(layer("1,1,2,\n1,2147483649,0"))).level).floor_area, 16);
  for (const auto& [compression, data] : {std::pair{"", "AQAAAAEAAAACAAAAAQAAAAEAAIAAAAAA"},
                                          {"zlib", "eJxjZGBgYARiJigNxA1AigEAAvgAhw=="},
                                          {"gzip", "H4sIAAAAAAACA2NkYGBgBGImKA3EDUCKAQBBTcomGAAAAA=="},
                                          {"zstd", "KLUv/QBYwQAAAQAAAAEAAAACAAAAAQAAAAEAAIAAAAAA"}}) {
    EXPECT_EQ(as_toml(tmx(layer(std::format("\n  {}\n", data),
                                std::format(R"(encoding="base64" compression="{}")", compression)))),
              expected);
  }
  EXPECT_EQ(as_toml(tmx(layer(
                R"(<tile gid="1"/><tile gid="1"/><tile gid="2"/><tile gid="1"/><tile gid="2147483649"/><tile/>)", ""))),
            expected);
  EXPECT_EQ(
      as_toml(tmx(
          "<group>" +
              layer(
                  R"(<chunk x="-4" y="-1" width="4" height="1">0,1,1,2</chunk><chunk x="-3" y="0" width="2" height="1">1,2147483649</chunk>)") +
              "</group>",
          R"(infinite="1" width="50" height="50")")),
      expected);
  EXPECT_EQ(as_toml(read_plan(folder.write(
                "map.json", R"({"orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 8, "tileheight": 8,
    "tilesets": [{"firstgid": 1, "source": "set.tsx"}],
    "layers": [{"type": "tilelayer", "width": 3, "height": 2, "data": [1, 1, 2, 1, 2147483649, 0]}]})"))),
            expected);
}

TEST_F(Tiled, FlipsMoveATilesCornerAsTheManualSays) {
  // Where the top left corner goes, as pixels across and down.
  for (const auto [flags, x, y] :
       {std::array{0U, 0U, 0U}, {8U, 7U, 0U}, {4U, 0U, 7U}, {10U, 7U, 0U}, {6U, 0U, 7U}, {13U, 7U, 7U}}) {
    const Plan plan = tmx(layer(std::format("{},0,0,0,0,0", flags << 28U | 1U)));
    EXPECT_EQ(plan.materials[plan.rooms[0].floor.material].image.at(static_cast<int>(x), static_cast<int>(y)),
              0xFF00FF00)
        << flags;
  }
}

TEST_F(Tiled, TilesLieNorthUpAndWallsShowTheirOwn) {
  const Fixture fixture(tmx(layer("2,2,2,1,1,1")));
  Camera camera = fixture.camera_at({2.5, 0.1}, 90);
  EXPECT_GT(colour_of(fixture.picture(camera).at(160, 90)).b, 0.7F);
  camera.pitch = -45;
  const Image down = fixture.picture(camera);
  EXPECT_GT(colour_of(down.at(160, 100)).g, 0.7F);
  EXPECT_GT(colour_of(down.at(270, 100)).r, 0.7F);
}

TEST_F(Tiled, AMapWithNoClassesGetsWallsByNameOrShape) {
  folder.write("set.tsx",
               R"(<tileset tilewidth="8" tileheight="8" margin="1" spacing="1"><image source="sheet.png"/></tileset>)");
  const auto area = [&](const std::string& name, const std::string& cells) {
    const Plan plan =
        tmx(std::format(R"(<layer name="{}" width="5" height="4"><data encoding="csv">{}</data></layer>)", name, cells),
            R"(width="5" height="4")");
    return check(Fixture(plan).level).floor_area / 4;
  };
  EXPECT_EQ(area("Walls", "1,1,0,0,0, 0,0,0,0,0, 0,0,0,0,0, 0,0,0,0,0"), 18);
  EXPECT_EQ(area("Layer", "1,1,0,0,0, 0,0,0,0,0, 0,0,0,0,0, 0,0,0,0,0"), 2);
  EXPECT_EQ(area("Layer", "1,1,1,1,1, 1,0,0,0,1, 1,0,0,0,1, 1,1,1,1,1"), 6);
  EXPECT_EQ(area("Layer", "1,1,1,1,1, 1,2,2,2,1, 1,2,2,1,1, 1,1,1,1,1"), 5);
}

TEST_F(Tiled, ObjectsBecomeRoomsPortalsPillarsAndLights) {
  folder.write("lamp.tx",
               R"(<template><object type="light"><properties><property name="brightness" type="float" value="9"/>
    <property name="color" type="color" value="#ff102030"/></properties><point/></object></template>)");
  const Plan plan = tmx(R"(<objectgroup offsetx="8">
    <object id="1" name="Hall" x="-8" y="0" width="24" height="16"/>
    <object id="2" class="room" x="0" y="4" rotation="90"><polygon points="0,0 4,0 4,4"/><properties><property name="floor" value="0.2"/></properties></object>
    <object id="3" type="portal" x="-8" y="0"><polyline points="0,0 0,16"/><properties><property name="to" type="object" value="4"/></properties></object>
    <object id="4" type="portal" x="16" y="0"><polyline points="0,0 0,16"/></object>
    <object id="5" x="8" y="8" width="4" height="4"><ellipse/></object>
    <object id="6" template="lamp.tx" x="4" y="4"><properties><property name="brightness" value="2"/><property name="hue" value="1"/></properties></object>
    <object id="7" type="npc" x="4" y="4"><point/></object></objectgroup>)");
  EXPECT_THAT(plan.warnings, ElementsAre(HasSubstr("1 (npc)"), HasSubstr("hue")));
  ASSERT_EQ(plan.lights.size(), 1);
  EXPECT_EQ(plan.lights[0].brightness, 2);
  EXPECT_EQ(to_pixel(plan.lights[0].colour), 0xFF102030);
  EXPECT_EQ(plan.pillars.at(0).place.at, (Point{4.5, 1.5}));
  EXPECT_EQ(plan.pillars.at(0).radius, 0.5F);
  const Fixture fixture(plan);
  EXPECT_EQ(fixture.place({1.7, 2.2}).z, 0.2F);
  EXPECT_EQ(fixture.room_of(fixture.place({1.2, 2.7})), "hall");
  EXPECT_GT(fixture.depths(fixture.camera_at({1, 3.5}, 180)).centre(), 100);
}

TEST_F(Tiled, TextStaysAsTypedAndTheLikeliestStartWins) {
  const Plan plan =
      tmx(R"(<properties><property name="title" value="1.10"/></properties>)" + layer("1,1,1,1,1,1") + R"(<objectgroup>
    <object id="1" name="enemy_spawn" x="4" y="4"/><object id="2" name="start" x="400" y="4"/><object id="3" name="player" x="12" y="4"/></objectgroup>)");
  EXPECT_EQ(plan.title, "1.10");
  EXPECT_EQ(plan.start.value_or(Plan::Place{}).at, (Point{3, 3}));
}

TEST_F(Tiled, OffsetsMoveWhatTheyMoveInTheEditor) {
  const std::string moved =
      R"(<layer name="a" width="3" height="2" offsetx="16"><data encoding="csv">1,1,1,1,1,1</data></layer>)";
  EXPECT_EQ(check(Fixture(tmx(moved)).level).floor_area, 24) << "though it hangs over the map's edge";

  const auto thing_at = [&](int offset) {
    return tmx(std::format(R"(<tileset firstgid="9" tilewidth="8" tileheight="8"><tileoffset x="{}" y="0"/>
      <image source="sheet.png"/></tileset>{}<objectgroup><object id="1" gid="9" x="0" y="8" width="8" height="8"/></objectgroup>)",
                           offset, layer("1,1,1,1,1,1")))
        .things.at(0)
        .place.at;
  };
  EXPECT_EQ(thing_at(8) - thing_at(0), (Point{2, 0}));
}

TEST_F(Tiled, BadMapsAreRefusedWithTheirCause) {
  const auto error = [&](const std::string& body, const std::string& attributes = R"(width="3" height="2")") {
    return error_from([&] { (void)tmx(body, attributes); });
  };
  EXPECT_THAT(error(layer("1,1")), HasSubstr("layer \"a\": it has 2 cells"));
  EXPECT_THAT(error("\n<layer"), HasSubstr("map.tmx:3: cannot read it as XML"));
  EXPECT_THAT(error(layer("eNrtwTEBAAAAwqD1T20ND6AAAAAAAAAAAAAAAAAAAAAAAAAAeDBOIAAB",
                          R"(encoding="base64" compression="zlib")")),
              HasSubstr("not the 6 cells"));
  EXPECT_THAT(error(R"(<layer width="100000" height="100000"><data encoding="csv">1</data></layer>)"),
              HasSubstr("limit"));
  EXPECT_THAT(error(R"(<tileset firstgid="9" source="gone.tsx"/>)"), HasSubstr("gone.tsx: cannot read it"));
  std::string nest;
  for (int i = 0; i < 200; ++i) nest = std::format("<group>{}</group>", nest);
  EXPECT_THAT(error(nest), HasSubstr("nested more than 64"));
  EXPECT_THAT(error_from([] { parse_plan("{\"layers\":" + std::string(100'000, '['), "a.tmj"); }), HasSubstr("nested"));
  EXPECT_THAT(error_from([] { parse_plan(R"({"orientation": "hexagonal"})", "a.tmj"); }), HasSubstr("hexagonal"));
}

TEST_F(Tiled, TheExampleSurvivesTiledsOwnExports) {
  std::filesystem::copy(kSourceFolder / "levels/tiled", folder / "");
  const Plan plan = read_plan(folder / "example.tmx");
  EXPECT_THAT(plan.warnings, IsEmpty());
  EXPECT_THAT(check(Fixture(plan).level).problems, IsEmpty());
  if (shell(folder, "command -v tiled").exit_code != 0) GTEST_SKIP() << "install Tiled";
  const std::string expected = as_toml(plan);
  for (const std::string options :
       {"json example.tmx a.tmj", "tmx a.tmj b.tmx", "json --embed-tilesets --detach-templates b.tmx c.json"}) {
    const Printed outcome = shell(folder, "HOME=$PWD QT_QPA_PLATFORM=offscreen tiled --export-map " + options);
    ASSERT_EQ(outcome.exit_code, 0) << outcome.errors;
    EXPECT_EQ(as_toml(read_plan(folder / options.substr(options.rfind(' ') + 1))), expected);
  }
}

}  // namespace
}  // namespace liminal::test
