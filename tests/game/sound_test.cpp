#include <gtest/gtest.h>

#include <numeric>

#include "game/app.hpp"
#include "game/sound/clips.hpp"
#include "game/sound/soundscape.hpp"
#include "support/fixture.hpp"
#include "support/plans.hpp"

namespace liminal::test {
namespace {

std::optional<Arriving> heard(const Fixture& fixture, const Pose& listener, const Pose& source) {
  Hearing hearing(fixture.level.world, 100);
  hearing.begin(fixture.scene, listener, 60);
  hearing.go_on(fixture.scene);
  return hearing.from(source);
}

// What a player who stands at the start hears over two seconds, having first turned.
struct Listened {
  explicit Listened(const std::string& toml, const Command& each = {})
      : level(compile(parse_level(toml, "test.toml"), {.surfaces = false})) {
    constexpr std::size_t kPerTick = kSampleRate / kTicksPerSecond;
    for (int tick = 0; tick < 2 * kTicksPerSecond; ++tick) {
      run.tick(each);
      soundscape.follow(run);
      std::array<float, 2 * kPerTick> samples{};
      soundscape.mix(samples, direction(run.player.yaw), 1);
      for (std::size_t i = 0; i < samples.size(); ++i) (i % 2 == 0 ? left : right) += samples[i] * samples[i];
    }
  }

  Level level;
  liminal::Run run{level, level.start};
  Soundscape soundscape{level};
  float left = 0;  // energy
  float right = 0;
};

TEST(Sound, ACutRoomSoundsLikeTheWholeOne) {
  int bent = 0;
  for (std::uint32_t seed = 0; seed < 30; ++seed) {
    CutRoom room(seed);
    // A screen in each half, for the sound to go round.
    for (const double x : {-1.3, 1.7}) {
      room.whole.lines.push_back({.from = {x, -x}, .to = {x, 2 * x}});
      room.cut.lines.push_back(x < 0
                                   ? room.whole.lines.back()
                                   : Plan::Line{.zone = 1, .from = room.moved({x, -x}), .to = room.moved({x, 2 * x})});
    }
    const Fixture whole(room.whole, {.surfaces = false});
    const Fixture cut(room.cut, {.surfaces = false});
    Random random(seed);
    for (int pair = 0; pair < 10; ++pair) {
      const Point listener{random.between(-5.5F, -0.1F), random.between(-3.5F, 3.5F)};
      const Point source{random.between(0.1F, 5.5F), random.between(-3.5F, 3.5F)};
      if (!whole.level.locate(0, listener) || !whole.level.locate(0, source)) continue;
      const Arriving wanted = heard(whole, whole.place(listener, 30), whole.place(source)).value_or(Arriving{});
      const Arriving got =
          heard(cut, cut.place(listener, 30), cut.place(room.moved(source), 0, 1)).value_or(Arriving{});
      ASSERT_GT(wanted.distance, 0) << seed;
      EXPECT_NEAR(got.distance, wanted.distance, 0.03) << seed;
      EXPECT_LT(length(got.from - wanted.from), 0.01) << seed;
      EXPECT_NEAR(got.bend, wanted.bend, 3) << seed;
      bent += static_cast<int>(wanted.bend > 5);
    }
  }
  EXPECT_GT(bent, 50);
}

TEST(Sound, GoesRoundCornersByTheShortestWay) {
  const Fixture fixture("room = { rect = [0, 0, 10, 10], holes = [[3, 2, 7, 9]] }");
  const Arriving way = heard(fixture, fixture.place({1, 4}, 90), fixture.place({9, 5})).value_or(Arriving{});
  EXPECT_NEAR(way.distance, std::hypot(2, 2) + 4 + std::hypot(2, 3), 0.04);
  EXPECT_NEAR(bearing(way.from), -45, 0.1);
  EXPECT_NEAR(way.bend, 45 + 56.3, 1);
}

TEST(Sound, ComesFromThePortalAndNotFromItsCoordinates) {
  const std::string rooms = R"(start = { at = [5, 5], angle = 90 }
    room = [{ name = "a", rect = [0, 0, 10, 10] }, { name = "b", zone = "b", rect = [0, 0, 10, 10] }]
    sound = { play = "water", zone = "b", at = [9, 5] }
  )";
  EXPECT_LT(Listened(rooms).right, 1e-12) << "the room is sealed";
  const Listened west(rooms + "portal = { from = 'a.west', to = 'b.east' }");
  EXPECT_GT(west.left, 1.5F * west.right);
  const Listened east(rooms + "portal = { from = 'a.east', to = 'b.west' }");
  EXPECT_GT(east.right, 1.2F * east.left);
  EXPECT_LT(east.right, west.left / 3) << "that way is 14 m and the other 6 m";
  EXPECT_LT(Listened(rooms + "portal = { from = 'a.west', to = 'b.east', sound = false }").left, 1e-12);
}

TEST(Sound, TubesHumWhileTheyAreOn) {
  const std::string room = "room.rect = [0, 0, 6, 6]\nlight = { kind = 'panel', at = [3, 2], level = ";
  EXPECT_GT(Listened(room + "1 }").left, 1);
  EXPECT_LT(Listened(room + "0 }").left, 1e-12);
}

TEST(Sound, FootstepsAreThoseOfTheFloor) {
  for (const auto& [floor, sound] : {std::pair{"floor_material = 'carpet'", Sound::kCarpet},
                                     {"floor_material = 'gravel'", Sound::kGravel},
                                     {"water = 0.1", Sound::kSplash}}) {
    const Listened walk(std::format("room = {{ rect = [0, 0, 40, 6], {} }}", floor), kForward);
    ASSERT_FALSE(walk.soundscape.voices().empty());
    EXPECT_EQ(walk.soundscape.voices().front().tone.sound, sound);
  }
}

TEST(Sound, ALargeHardRoomEchoesLonger) {
  const auto length_in = [](const std::string& room) {
    return Listened("room = { " + room + " }").soundscape.echo_length();
  };
  // Sabine: 0.16 * 600 / (440 * 0.07).
  EXPECT_NEAR(length_in("rect = [0, 0, 10, 10], height = 6, material = 'pool_tiles'"), 3.1, 0.1);
  EXPECT_LT(length_in("rect = [0, 0, 3, 3]"), 0.3);

  Echo echo;
  echo.set_length(1);
  std::array<float, 2> energies{};  // half a second apart
  for (int i = 0; i < kSampleRate; ++i) {
    const Vec2 out = echo.next(i < 400 ? direction(static_cast<float>(i) * 4).y : 0);
    if (i % (kSampleRate / 2) > kSampleRate / 4) energies[i < kSampleRate / 2 ? 0 : 1] += dot(out, out);
  }
  EXPECT_NEAR(10 * std::log10(energies[0] / energies[1]), 30, 5);
}

TEST(Sound, EveryClipIsAudibleUnclippedAndJoinsUp) {
  for (std::size_t i = 0; i < kSoundNames.size(); ++i) {
    const auto clip = clip_of(static_cast<Sound>(i));
    const auto [least, most] = std::ranges::minmax(clip);
    EXPECT_TRUE(most - least > 0.08F && most < 0.6F && least > -0.6F) << kSoundNames[i];
    const float steepest = std::transform_reduce(
        clip.begin() + 1, clip.end(), clip.begin(), 0.0F, [](float a, float b) { return std::max(a, b); },
        [](float a, float b) { return std::abs(a - b); });
    EXPECT_LE(std::abs(clip.back() - (is_endless(static_cast<Sound>(i)) ? clip.front() : 0)), steepest)
        << kSoundNames[i];
  }
}

}  // namespace
}  // namespace liminal::test
