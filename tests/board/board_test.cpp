#include "liminal/board.hpp"

#include <gmock/gmock.h>

#include <format>

#include "core/random.hpp"
#include "formats/board/export.hpp"
#include "formats/io.hpp"
#include "game/playback.hpp"
#include "support/fixture.hpp"
#include "support/strips.hpp"
#include "support/system.hpp"

namespace liminal::test {
namespace {

using testing::HasSubstr;

// A board with exactly the memory that it asks for, between two fences.
struct Device {
  static constexpr std::size_t kFence = 4096;

  explicit Device(const Plan& plan, int columns = 320, int rows = 240)
      : pack(make_board_pack(plan)),
        memory(Board::memory_needed(pack.bytes(), rows).value() + 2 * kFence, std::byte{0x5A}),
        board(Board::start(pack.bytes(), std::span(memory).subspan(kFence, memory.size() - 2 * kFence), columns, rows)
                  .value()),
        image(columns, rows) {}

  const Image& picture() {
    board.draw([&](const Strip& strip) { paste(strip, image); });
    return image;
  }

  [[nodiscard]] bool has_kept_inside() const {
    const auto is_whole = [](auto fence) { return std::ranges::count(fence, std::byte{0x5A}) == kFence; };
    return is_whole(std::span(memory).first(kFence)) && is_whole(std::span(memory).last(kFence));
  }

  BoardPack pack;
  std::vector<std::byte> memory;
  Board board;
  Image image;
};

Plan plan_of(std::string_view toml) { return parse_level(toml, "test.toml"); }

float brightness_at(const Image& image, int x, int y) {
  float sum = 0;
  for (int i = 0; i < 16; ++i) sum += colour_of(image.at(x + i % 4, y + i / 4)).g / 16;
  return sum;
}

std::vector<Command> gallery_walk() {
  return parse_replay(read_file(kSourceFolder / "tests/firmware/gallery_walk.json"), "walk").takes.at(0).commands;
}

TEST(Board, LooksLikeTheDesktopAndPlaysTheSameAllThroughTheGallery) {
  const Plan plan = read_plan(kSourceFolder / "levels/gallery.toml");
  const Fixture desktop(plan);
  Player player = spawn_player(desktop.scene, plan.movement, desktop.level.start);
  Device device(plan);
  std::vector<double> differences;
  for (const Command& command : gallery_walk()) {
    desktop.run(player, command, 1);
    const std::size_t allocations = allocation_count();
    device.board.tick(command);
    if (player.ticks % 100 != 0) continue;
    device.picture();
    ASSERT_EQ(allocation_count(), allocations);
    ASSERT_EQ(hash_of(device.board.scene(), device.board.player()), hash_of(desktop.scene, player));
    if (player.flashlight_on) continue;  // a board then puts its lantern out
    arrange(desktop.scene, player, 1, true);
    differences.push_back(
        share_differing(device.image, desktop.picture(camera_of(desktop.scene, player), 320, 240), 24));
  }
  std::ranges::sort(differences);
  EXPECT_LT(differences[differences.size() / 2], 0.02);
  EXPECT_LT(differences.back(), 0.15);
  EXPECT_TRUE(device.has_kept_inside());
}

TEST(Board, TheStoredWalkEndsAsItWasRecorded) {
  const Printed printed = shell(
      Scratch(), std::format("cd '{}' && liminal replay tests/firmware/gallery_walk.json", kSourceFolder.string()));
  EXPECT_THAT(printed.output, HasSubstr("matches: true"));
}

constexpr std::string_view kYard = R"(
fog = { colour = "#8090a0", half_distance = 12 }
start = { at = [1, 1], angle = 40 }
room = [{ rect = [0, 0, 9, 7], height = 5, wall_material = "wallpaper", floor_material = "lino", ceiling_material = "sky" },
        { rect = [5, 4, 7, 6], floor = 0.5, material = "brick", ceiling_material = "sky" }]
thing = [{ material = "plant", at = [3, 2] }]
pillar = [{ at = [3, 4], radius = 0.4, material = "brick" }]
wall = [{ material = "glass", from = [6, 0], to = [6, 3] }]
)";

TEST(Board, DrawsAnUnlitLevelAtAnySizeAndPitch) {
  const Fixture desktop(kYard);
  for (const auto& [width, height] : {std::pair(320, 240), {135, 241}, {481, 320}}) {
    Device device(plan_of(kYard), width, height);
    for (const float pitch : {0.0F, 45.0F, -30.0F}) {
      device.board.player().pitch = pitch;
      const Image wanted = desktop.picture(camera_of(desktop.scene, device.board.player()), width, height);
      EXPECT_LT(share_differing(device.picture(), wanted, 40), 0.06) << width << " at " << pitch;
    }
    EXPECT_TRUE(device.has_kept_inside());
  }
}

TEST(Board, LeavesAStripAloneUntilTheNextHasBeenSent) {
  Device device(plan_of(kYard), 120, 90);
  std::span<const std::uint16_t> in_flight;
  std::vector<std::uint16_t> as_sent;
  std::vector<int> lefts;
  for (int frame = 0; frame < 2; ++frame) {
    device.board.draw([&](const Strip& strip) {
      EXPECT_TRUE(std::ranges::equal(in_flight, as_sent));
      in_flight = strip.pixels;
      as_sent.assign(in_flight.begin(), in_flight.end());
      lefts.push_back(strip.left);
    });
  }
  EXPECT_THAT(lefts, testing::ElementsAre(0, 40, 80, 0, 40, 80));
}

// The lantern is in one zone, and the viewer in another, beside a room that overlaps the lantern's.
TEST(Board, TheMovingLightComesThroughAPortalAndCastsItsShadow) {
  const auto floor_light = [](bool passes_light) {
    Device device(plan_of(std::format(R"(
start = {{ at = [6, 2], angle = 180 }}
room = [{{ name = "near", rect = [0, 0, 7, 4], sides.door = [[0, 1.5], [0, 2.5]], material = "whitewash" }},
        {{ name = "far", zone = "other", rect = [0, 0, 1, 3], material = "whitewash" }}]
portal = [{{ from = "near.door", to = "far.north", light = {} }}]
light = [{{ zone = "other", at = [0.5, 0.5], portable = true, material = "lantern", brightness = 20, radius = 0.02 }}]
)",
                                      passes_light)));
    const Image& image = device.picture();
    return std::pair(brightness_at(image, 158, 175), brightness_at(image, 100, 175));
  };
  const auto [in_beam, beside_beam] = floor_light(true);
  const auto [shut_out, beside] = floor_light(false);
  EXPECT_GT(in_beam, shut_out + 0.15F);
  EXPECT_NEAR(beside_beam, beside, 0.02F);
}

TEST(Board, ASpentBudgetFadesIntoFogAndACrowdStaysInItsMemory) {
  Plan plan = plan_of(R"(
fog = { colour = "#ff00ff", half_distance = 10000 }
start = { at = [1, 20], angle = 0 }
room = [{ name = "hall", rect = [0, 0, 2, 40], material = "concrete" }]
portal = [{ from = "hall.east", to = "hall.west" }]
)");
  Device device(plan);
  const Image image = device.picture();
  const auto fogginess = [](Pixel pixel) { return colour_of(pixel).r - colour_of(pixel).g; };
  EXPECT_GT(fogginess(image.at(160, 120)), 0.95F);
  EXPECT_LT(fogginess(image.at(160, 200)), 0.1F);
  int partly = 0;
  for (int y = 120; y < 200; ++y) partly += static_cast<int>(std::abs(fogginess(image.at(160, y)) - 0.5F) < 0.35F);
  EXPECT_GT(partly, 2);
  device.board.set_budget(2000);
  EXPECT_LT(fogginess(device.picture().at(160, 126)), 0.1F);

  Random random(1);
  for (int i = 0; i < 400; ++i) {
    plan.things.push_back({{.at = {random.between(0.1F, 1.9F), random.between(10, 30)}}, plan.built_in("plant")});
    if (i % 4 == 0) plan.pillars.push_back({{.at = {random.between(0.2F, 1.8F), random.between(22, 39)}}, 0.1F});
  }
  Device crowded(plan);
  for (int i = 0; i < 12; ++i) {
    crowded.board.tick(turn_by(30));
    EXPECT_NE(crowded.picture(), image);
  }
  EXPECT_TRUE(crowded.has_kept_inside());
}

TEST(Board, TellsOfWordsAndTheExit) {
  struct Listener final : Audience {
    void present(const Effect& effect) override { texts.push_back(effect.other); }
    std::vector<Index> texts;
  } listener;
  Device device(plan_of(R"(
start = { at = [1, 1], angle = 0 }
room = [{ rect = [0, 0, 2, 2] }, { name = "end", rect = [2, 0, 4, 2] }]
exit = [{ at = [3.5, 1] }]
rule = [{ when.enter = "end", then = [{ say = "Mind the gap" }] }]
)"));
  EXPECT_FALSE(device.board.is_at_exit());
  for (int i = 0; i < 120; ++i) device.board.tick(kForward, &listener);
  EXPECT_TRUE(device.board.is_at_exit());
  ASSERT_EQ(listener.texts.size(), 1);
  EXPECT_EQ(device.board.text(listener.texts[0]), "Mind the gap");
}

TEST(Board, RefusesADamagedPackOrTooLittleMemory) {
  BoardPack pack = make_board_pack(plan_of(kYard), {.texture_size = 8});
  std::vector<std::byte> memory(pack.memory_bytes);
  const auto error = [&](std::span<const std::byte> bytes, std::size_t less = 0) {
    return std::string(Board::start(bytes, std::span(memory).subspan(less)).error_or("started"));
  };
  EXPECT_EQ(error(pack.bytes()), "started");
  EXPECT_THAT(error(pack.bytes(), 100), HasSubstr("too little memory"));
  for (std::size_t size = 0; size < pack.bytes().size(); size += 7)
    ASSERT_THAT(error(pack.bytes().first(size)), HasSubstr("cut short"));
  for (Random random(1); std::uint32_t& word : pack.words) {
    const std::uint32_t bit = 1U << random.below(32);
    word ^= bit;
    ASSERT_NE(error(pack.bytes()), "started");
    word ^= bit;
  }
}

TEST(Board, ExportRepeatsExactlyAndNamesWhatIsOverBudget) {
  const Scratch folder;
  folder.write("yard.toml", kYard);
  const Printed printed = shell(folder,
                                "liminal export board yard.toml -o a --json && MALLOC_PERTURB_=77 liminal export board "
                                "yard.toml -o b && diff -r a b");
  EXPECT_EQ(printed.exit_code, 0) << printed.errors;
  EXPECT_THAT(printed.output,
              HasSubstr(std::format("\"pack_bytes\":{}", std::filesystem::file_size(folder / "a/level.pack"))));

  const Printed refused = shell(folder, "liminal export board yard.toml -o c --flash 150");
  EXPECT_EQ(refused.exit_code, 1);
  EXPECT_THAT(refused.errors, testing::AllOf(HasSubstr("yard.toml"), HasSubstr("for textures (lower --texture-size)")));
  EXPECT_THAT(shell(folder, "liminal export board yard.toml -o c --ram 32").errors, HasSubstr("of RAM"));
  EXPECT_FALSE(std::filesystem::exists(folder / "c"));

  folder.write("level.cpp", "mine");
  EXPECT_EQ(shell(folder, "liminal export board yard.toml -o .").exit_code, 1);
  EXPECT_EQ(read_file(folder / "level.cpp"), "mine");
}

}  // namespace
}  // namespace liminal::test
