#include <gmock/gmock.h>

#include <cstdlib>

#include "core/random.hpp"
#include "formats/text.hpp"
#include "liminal/check.hpp"
#include "support/fixture.hpp"
#include "support/system.hpp"
#include "support/wad_builder.hpp"

namespace liminal::test {
namespace {

using testing::HasSubstr;

constexpr float kMetresUp = 1.2F / 32;

// Colour n is n in red, and row n of the one texture, 64 by 100, is colour n: a pixel tells which row it shows.
Lumps art() {
  std::string palette;
  std::string rows;
  for (int i = 0; i < 256; ++i) palette += {static_cast<char>(i), 0, 0};
  for (char row = 0; row < 100; ++row) rows += row;
  std::string patch = shorts({64, 100, 32, 100});
  for (int column = 0; column < 64; ++column) patch += long_of(8 + 4 * 64);
  patch += std::string{0, 100, 0} + rows + std::string{0, '\xFF'};
  return {{"PLAYPAL", palette},
          {"PNAMES", long_of(1) + name_of("patch")},
          {"TEXTURE1", long_of(1) + long_of(8) + name_of("ROWS") + shorts({0, 0, 64, 100, 0, 0, 1, 0, 0, 0, 0, 0})},
          {"PATCH", patch},
          {"BAR1A0", patch},
          {"F_START", ""},
          {"FLAT", std::string(4096, '\xC8')},
          {"F_END", ""}};
}

// Three sectors in a row from west to east, each 128 units square. The start is in the first and faces the second.
struct Row {
  int floor = 24;
  int ceiling = 104;
  int flags = 0;  // of the line between the first two, and of the west wall
  int special = 0;
  std::string sheet = "-";

  [[nodiscard]] Lumps lumps() const {
    std::string vertexes;
    std::string lines;
    std::string sides;
    std::string sectors;
    for (int i = 0; i < 4; ++i) vertexes += shorts({128 * i, 0, 128 * i, 128});
    for (int i = 0; i < 3; ++i) {
      sectors += shorts({i == 1 ? floor : 0, i == 1 ? ceiling : 128}) + name_of("FLAT") + name_of("flat") +
                 shorts({255, 0, i == 1 ? 7 : 0});
      sides += shorts({0, 5}) + name_of("-") + name_of("-") + name_of("ROWS") + shorts({i});
      sides += shorts({0, 5}) + name_of("ROWS") + name_of("rows") + name_of(sheet) + shorts({i});
      lines += shorts({2 * i + 2, 2 * i, 1, 0, 0, 2 * i, -1, 2 * i + 1, 2 * i + 3, 1, 0, 0, 2 * i, -1});
    }
    lines += shorts(
        {0, 1, flags, 0, 0, 0, -1, 7, 6, 1, 0, 0, 4, -1, 3, 2, 4 + flags, special, 7, 1, 3, 4, 5, 4, 0, 0, 5, 3});
    return {{"E1M1", ""},           {"THINGS", shorts({32, 64, 0, 1, 7, 352, 64, 0, 2035, 7, 352, 32, 0, 3001, 7})},
            {"LINEDEFS", lines},    {"SIDEDEFS", sides},
            {"VERTEXES", vertexes}, {"SECTORS", sectors}};
  }
};

Plan import(const Lumps& map, const ReadOptions& options = {}) {
  const Scratch folder;
  ReadOptions with_art = options;
  with_art.iwad = folder.write("game.wad", wad_of(art()));
  return read_plan(folder.write("map.wad", wad_of(map)), with_art);
}

// The texture row shown at a height of the wall 64 units ahead.
int row_shown(const Row& row, float angle, float height) {
  const Fixture fixture(import(row.lumps()));
  Camera camera = fixture.camera_at({2, 2}, angle);
  camera.eye.z = height * kMetresUp;
  camera.fov = 1;
  return static_cast<int>(fixture.picture(camera, 3, 3).at(1, 1) >> 16U & 255U);
}

TEST(Doom, TexturesArePeggedAsDoomPegsThem) {
  constexpr int kUpperUnpegged = 8;
  constexpr int kLowerUnpegged = 16;
  // Each is the height of the texture's top, less the height looked at, plus the offset of 5.
  EXPECT_EQ(row_shown({}, 180, 60.5), 128 - 61 + 5);
  EXPECT_EQ(row_shown({.flags = kLowerUnpegged}, 180, 60.5), 100 - 61 + 5);
  EXPECT_EQ(row_shown({}, 0, 120.5), 104 + 100 - 121 + 5);
  EXPECT_EQ(row_shown({.flags = kUpperUnpegged}, 0, 120.5), 128 - 121 + 5);
  EXPECT_EQ(row_shown({}, 0, 10.5), 24 - 11 + 5);
  EXPECT_EQ(row_shown({.flags = kLowerUnpegged}, 0, 10.5), (128 - 11 + 5) % 100);
  EXPECT_EQ(row_shown({.sheet = "ROWS"}, 0, 60.5), 104 - 61 + 5);
  EXPECT_EQ(row_shown({.flags = kLowerUnpegged, .sheet = "ROWS"}, 0, 60.5), 24 + 100 - 61 + 5);
}

TEST(Doom, UnitsAndThingsAreConverted) {
  const Fixture fixture(import(Row{}.lumps()));
  const Camera camera =
      camera_of(fixture.scene, spawn_player(fixture.scene, fixture.level.movement, fixture.level.start));
  EXPECT_NEAR(camera.eye.z, 1.5375, 1e-5);
  EXPECT_NEAR(fixture.depths(camera).centre(), 10, 1e-3) << "the barrel";
  EXPECT_EQ(fixture.level.world.things.size(), 1) << "and not the monster";
  EXPECT_NEAR(check(fixture.level).floor_area, 48, 1e-4);
  EXPECT_TRUE(import(Row{}.lumps(), {.things = false}).things.empty());
}

TEST(Doom, ADoorOpensOnUseWaitsForTheBodyAndShuts) {
  const Fixture fixture(import(Row{.floor = 0, .ceiling = 0, .special = 1}.lumps()));
  EXPECT_EQ(check(fixture.level).unreachable_rooms, 0);
  Player player = fixture.player_at({1, 2});
  fixture.run(player, kForward, 60);
  EXPECT_LT(fixture.point_of(player).x, 3.6);
  fixture.run(player, {.use = true}, 120);
  EXPECT_NEAR(fixture.scene.state.heights[1].ceiling, 124 * kMetresUp, 1e-4);
  fixture.run(player, kForward, 25);
  for (int i = 0; i < 900; ++i) {
    fixture.run(player, {}, 1);
    ASSERT_GT(fixture.scene.state.heights[1].ceiling, 55.9F * kMetresUp);
  }
  fixture.run(player, kForward, 900);
  EXPECT_GT(fixture.point_of(player).x, 11);
  EXPECT_EQ(fixture.scene.state.heights[1].ceiling, 0);
}

TEST(Doom, ALiftComesDownOnUseAndCarriesTheBodyUp) {
  const Fixture fixture(import(Row{.floor = 64, .ceiling = 128, .special = 62}.lumps()));
  Player player = fixture.player_at({3, 2});
  fixture.run(player, {.use = true}, 40);
  fixture.run(player, kForward, 25);
  EXPECT_NEAR(player.body.pose.z, 0, 1e-4);
  fixture.run(player, {}, 300);
  EXPECT_NEAR(player.body.pose.z, 64 * kMetresUp, 1e-3);
}

TEST(Doom, CrossingATeleporterMovesTheBodyToItsDestination) {
  Lumps map = Row{.special = 97}.lumps();
  map[1].second += shorts({224, 96, 90, 14, 7});
  const Fixture fixture(import(map));
  Player player = fixture.player_at({3, 1});
  while (fixture.point_of(player).x < 4) fixture.run(player, kForward, 1);
  EXPECT_EQ(fixture.point_of(player), (Point{7, 3}));
  EXPECT_EQ(camera_of(fixture.scene, player).eye.ahead, (Vec2{0, 1}));
}

TEST(Doom, MissingArtGetsPlaceholdersAndOneWarning) {
  const Scratch folder;
  EXPECT_THAT(read_plan(folder.write("map.wad", wad_of(Row{}.lumps()))).warnings,
              testing::ElementsAre(HasSubstr("--iwad")));
}

TEST(Doom, EachFaultNamesItsLump) {
  const Scratch folder;
  const auto error_in = [&](const std::string& bytes) {
    return error_from([&] { read_plan(folder.write("bad.wad", bytes)); });
  };
  const auto changed = [](std::size_t lump, std::size_t size) {
    Lumps map = Row{}.lumps();
    map[lump].second.resize(size);
    return wad_of(map);
  };
  EXPECT_THAT(error_in("PWA"), HasSubstr("bad.wad: it is not a WAD"));
  EXPECT_THAT(error_in(wad_of(Row{}.lumps()).substr(0, 300)),
              HasSubstr("bad.wad: it is cut off: the directory of lumps"));
  EXPECT_THAT(error_in(wad_of(art())), HasSubstr("bad.wad: it holds no map"));
  EXPECT_THAT(error_in(changed(2, 15)), HasSubstr("bad.wad: lump LINEDEFS: it is cut off"));
  EXPECT_THAT(error_in(changed(4, 8)), HasSubstr("lump LINEDEFS: entry 0 refers to vertex 2, but the map has 2"));
  EXPECT_THAT(error_from([] { import(Row{}.lumps(), {.map = "e1m2"}); }),
              HasSubstr("no map called E1M2; did you mean \"E1M1\"?"));
}

TEST(Doom, DamagedWadsAreDrawnOrRefused) {
  const Scratch folder;
  Lumps lumps = Row{.special = 62, .sheet = "ROWS"}.lumps();
  for (const auto& lump : art()) {
    if (lump.first != "FLAT") lumps.push_back(lump);
  }
  int drawn = 0;
  for (std::uint32_t seed = 0; seed < 1500; ++seed) {
    Random random(seed);
    std::string bytes = wad_of(lumps);
    for (int i = 0; i < 4; ++i)
      bytes[random.below(i < 2 ? 500 : static_cast<std::uint32_t>(bytes.size()))] = static_cast<char>(random.next());
    const std::string error = error_from([&] {
      const Fixture fixture(read_plan(folder.write("bad.wad", bytes)));
      Player player = spawn_player(fixture.scene, fixture.level.movement, fixture.level.start);
      fixture.run(player, {.forward = 127, .use = true}, 30);
      EXPECT_EQ(alpha_of(fixture.picture(camera_of(fixture.scene, player), 64, 40).at(32, 20)), 255);
      ++drawn;
    });
    ASSERT_THAT(error, testing::AnyOf("no error", HasSubstr("bad.wad")));
  }
  EXPECT_GT(drawn, 300);
}

void expect_playable(const std::filesystem::path& file, const ReadOptions& options) {
  SCOPED_TRACE(file.string() + " " + options.map);
  const Fixture fixture(read_plan(file, options));
  const Report report = check(fixture.level);
  EXPECT_THAT(report.problems, testing::IsEmpty());
  Player player = spawn_player(fixture.scene, fixture.level.movement, fixture.level.start);
  Random random(1);
  for (int leg = 0; leg < 40; ++leg) {
    fixture.run(player,
                {.forward = 127,
                 .turn_left = static_cast<std::int16_t>(random.between(-600, 600)),
                 .run = true,
                 .use = leg % 2 == 0},
                30);
    ASSERT_TRUE(fixture.contains(player.body.pose));
    const Depths depths = fixture.depths(camera_of(fixture.scene, player), 64, 36);
    ASSERT_GT(std::ranges::min(depths.values), 0);
  }
}

TEST(Doom, EveryFreedoomMapPassesCheckAndCanBeWalked) {
  const char* folder = std::getenv("DOOMWADDIR");
  for (const auto& [name, count] : {std::pair{"freedoom1.wad", 36}, {"freedoom2.wad", 32}}) {
    const auto wad = std::filesystem::path(folder != nullptr ? folder : "/usr/share/games/doom") / name;
    if (!std::filesystem::exists(wad)) GTEST_SKIP() << "install Freedoom, or set DOOMWADDIR to its folder";
    EXPECT_EQ(maps_in(wad).size(), count);
    for (const std::string& map : maps_in(wad)) expect_playable(wad, {.map = map});
  }
}

TEST(Corpus, EveryWadIsPlayableOrRefusedWithItsName) {
  const char* folder = std::getenv("LIMINAL_CORPUS");
  if (folder == nullptr) GTEST_SKIP() << "set LIMINAL_CORPUS to a folder of levels";
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (lower_case(entry.path().extension().string()) != ".wad") continue;
    EXPECT_THAT(error_from([&] { expect_playable(entry.path(), {}); }),
                testing::AnyOf("no error", HasSubstr(entry.path().string())));
  }
}

}  // namespace
}  // namespace liminal::test
