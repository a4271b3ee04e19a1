// Water, film, and pictures that share a wall.
#include <gtest/gtest.h>

#include "liminal/renderer.hpp"
#include "support/fixture.hpp"

namespace liminal::test {
namespace {

constexpr std::string_view kPaints = R"(
fog.half_distance = 1e6
shading.walls = 0
material = { black = { image = "plain", tint = "#000" }, red = { image = "plain", tint = "#f00" }, green = { image = "plain", tint = "#0f0" } }
defaults.material = "black"
)";

// The rows of a column in which a test holds, as the first and one past the last.
std::pair<int, int> rows_where(const Image& image, int column, int from, bool (*holds)(Colour)) {
  int first = from;
  while (first < image.height() && !holds(colour_of(image.at(column, first)))) ++first;
  int end = first;
  while (end < image.height() && holds(colour_of(image.at(column, end)))) ++end;
  return {first, end};
}

Image filmed(const Fixture& fixture, const Film& film, int width = 400, int threads = 1) {
  Image image(width, 226);
  Renderer(threads).draw(fixture.scene, fixture.camera_at({0, 0}), image.canvas(), film);
  return image;
}

TEST(Water, ShowsWhatStandsAboveItUpsideDownEvenThroughAPortal) {
  // A red square from 1.1 m to 2.1 m above the water, 8 m away. The eye is 1.5 m above it, and the focal length is 200.
  for (const char* rooms :
       {"room = { rect = [-1, -3, 9, 3], water = 0.1 }\npicture = { material = 'red', from = [8, -0.5], to = [8, 0.5], "
        "elevation = 1.2 }",
        R"(room = [{ name = "a", rect = [-1, -3, 6, 3], water = 0.1 }, { name = "b", rect = [20, 0, 26, 3] }]
                               portal = { from = "a.east", to = "b.south" }
                               thing = { material = "red", at = [23, 2], scale = 0.5, elevation = 1.2 })"}) {
    const Image image = filmed(Fixture(std::string(kPaints) + rooms), {});
    const auto [first, end] = rows_where(image, 200, 130, [](Colour colour) { return colour.r > 0.2F; });
    EXPECT_NEAR(first, 113 + 200 * (1.5 + 1.1) / 8, 2);
    EXPECT_NEAR(end, 113 + 200 * (1.5 + 2.1) / 8, 2);
    EXPECT_LT(colour_of(image.at(200, first + 5)).r, 0.8F) << "not all of the light is reflected";
    EXPECT_EQ(image.at(170, first + 5), 0xFF000000);
  }
}

TEST(Film, DoesNotDependOnThreadsAndEachPartDoesItsOwnWork) {
  const Fixture fixture(std::string(kPaints) +
                        "room = { rect = [-1, -3, 9, 3], floor_material = 'concrete' }\nthing = { material = 'plain', "
                        "at = [8, 0], scale = 0.5, elevation = 1.1 }");
  const Film all{true, true, 0.5F, 0.8F};
  EXPECT_EQ(filmed(fixture, all, 403, 1), filmed(fixture, all, 403, 3));
  const Image plain = filmed(fixture, {});
  const auto red_at = [](const Image& image, int x, int y) { return colour_of(image.at(x, y)).r; };
  const Image bloomed = filmed(fixture, {.bloom = true});
  EXPECT_GT(red_at(bloomed, 215, 113), 0.03F);
  EXPECT_NEAR(red_at(bloomed, 215, 113), red_at(bloomed, 184, 113), 0.02);
  EXPECT_EQ(bloomed.at(300, 113), plain.at(300, 113));
  const Image grainy = filmed(fixture, {.grain = true});
  EXPECT_GT(share_differing(plain, grainy, 0), 0.3);
  EXPECT_EQ(share_differing(plain, grainy, 3), 0);
  const float floor = red_at(plain, 200, 200);
  EXPECT_NEAR(red_at(filmed(fixture, {.brightness = 0.5F, .exposure = 0.5F}), 200, 200),
              (floor + 0.5F * floor * (1 - floor)) / 2, 0.01);
}

TEST(Pictures, OnOneStretchOfWallAllShow) {
  const Image image = filmed(Fixture(std::string(kPaints) + R"(room.rect = [-1, -3, 4, 3]
    picture = [{ material = "red", from = [4, -1], to = [4, 1] }, { material = "green", from = [4, -0.2], to = [4, 0.2], elevation = 1.8 }])"),
                             {});
  EXPECT_EQ(rows_where(image, 200, 0, [](Colour colour) { return colour.g > 0.9F; }), std::pair(83, 103));
  EXPECT_EQ(rows_where(image, 200, 0, [](Colour colour) { return colour.r > 0.9F; }), std::pair(103, 193));
}

TEST(Doors, AreNoTallerThanTheirOpening) {
  const Image image = filmed(
      Fixture(
          std::string(kPaints) +
          "room = [{ rect = [-1, -3, 4, 3] }, { rect = [4, -1, 4.2, 1], height = 2, material = 'red', door = true }]"),
      {});
  EXPECT_EQ(rows_where(image, 200, 0, [](Colour colour) { return colour.r > 0.9F; }), std::pair(93, 193));
}

TEST(Light, IsNotCountedTwiceBesideAnInnerRoomNorLostInACorner) {
  const std::string room =
      "defaults.material = 'plain'\nlight = { at = [0.9, 4.3], brightness = 0.8, elevation = 1.4 }\n[[room]]\nrect = "
      "[0, 0, 5, 5]\n";
  const Fixture bare(room);
  const Fixture with_rug(room + "[[room]]\nrect = [1.6, 3.7, 3, 4.4]");
  const Image image = bare.picture(bare.camera_at({2.5, 2.5}, 135));
  EXPECT_LT(share_differing(image, with_rug.picture(with_rug.camera_at({2.5, 2.5}, 135)), 12), 0.002);
  EXPECT_GT(colour_of(image.at(160, 90)).r, 0.75F * colour_of(image.at(166, 90)).r);
}

}  // namespace
}  // namespace liminal::test
