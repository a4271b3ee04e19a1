#include <gmock/gmock.h>

#include "game/run/snapshot.hpp"
#include "liminal/check.hpp"
#include "support/fixture.hpp"
#include "support/plans.hpp"

namespace liminal::test {
namespace {

using testing::HasSubstr;

// Two rooms in a row with a tripwire between them, and a third by itself. The player starts at (1, 2), facing east.
constexpr std::string_view kRooms = R"(
start.at = [1, 2]
defaults.material = "plain"
counters = { n = 0, m = 0 }
material.red = { image = "plain", tint = "#f00" }
room = [{ name = "a", rect = [0, 0, 4, 4] }, { name = "b", rect = [4, 0, 12, 4] },
        { name = "c", zone = "apart", rect = [0, 0, 6, 4], scenery = true }]
wall = { name = "wire", from = [4, 0], to = [4, 4], solid = false }
)";

struct Ruled {
  explicit Ruled(const std::string& more) : level(compile(parse_level(std::string(kRooms) + more, "test.toml"))) {}

  Ruled& act(const Command& command, float seconds = kTickSeconds) {
    for (int tick = 0; tick < std::lround(seconds * kTicksPerSecond); ++tick) run.tick(command);
    return *this;
  }
  Ruled& turn_round() { return act(turn_by(90), 2 * kTickSeconds); }
  Ruled& use() { return act({}).act({.use = true}); }
  [[nodiscard]] int count(const std::string& name = "n") const {
    return run.scene().state.counters[level.counter_names[0] == name ? 0 : 1];
  }
  [[nodiscard]] Point prop() const { return level.point_of(run.scene().state.props.back()); }

  Level level;
  liminal::Run run{level, level.start};
};

std::string counting(const std::string& when) { return "rule = { then.add = 'n', " + when + " }\n"; }

TEST(Rules, EventsFireOnceEachAndCrossingHasADirection) {
  for (const auto& [when, out, back] : {std::tuple{"enter = 'b'", 1, 1},
                                        {"leave = 'b'", 0, 1},
                                        {"cross = 'wire.left'", 1, 1},
                                        {"cross = 'wire.right'", 0, 1},
                                        {"in = 'main'", 1, 1},
                                        {"outside = 'b'", 1, 2}}) {
    Ruled game(counting(std::format("when.{}", when)));
    EXPECT_EQ(game.act(kForward, 2).count(), out) << when;
    EXPECT_EQ(game.turn_round().act(kForward, 2).count(), back) << when;
  }
}

TEST(Rules, TimersKeepTime) {
  EXPECT_EQ(Ruled(counting("for = 1")).act({}, 0.95F).count(), 0);
  EXPECT_EQ(Ruled(counting("for = 1")).act({}, 5).count(), 1);
  EXPECT_EQ(Ruled(counting("for = 1, every = 2")).act({}, 5.5F).count(), 3);
  EXPECT_EQ(Ruled(counting("every = 1, once = true")).act({}, 5).count(), 1);
  Ruled late(counting("when.enter = 'a', delay = 3"));
  EXPECT_EQ(late.act(kForward, 2.9F).count(), 0);
  EXPECT_EQ(late.act({}, 0.2F).count(), 1);
}

TEST(Rules, CountersCompareAsWritten) {
  for (const auto& [test, holds] : {std::pair{"m", 1},
                                    {"not m", 0},
                                    {"m=2", 1},
                                    {"M == 3", 0},
                                    {"m != 2", 0},
                                    {"m > 2", 0},
                                    {"m >= 2", 1},
                                    {"m < 2", 0},
                                    {"m<=2", 1},
                                    {"not m > -5", 0}}) {
    EXPECT_EQ(Ruled(std::format("rule = [{{ then = {{ set = 'm', to = 2 }} }}, {{ if = '{}', then.add = 'n' }}]", test))
                  .act({})
                  .count(),
              holds)
        << test;
  }
}

TEST(Rules, ALoopTakesATickForEachRoundAndCountersStopAtTheirLimit) {
  Ruled game(
      "rule = [{ if = 'm = 1', every = 0.01, then = { set = 'm', to = 0 } }, { if = 'm = 0', every = 0.01, then = [{ "
      "set = 'm' }, { add = 'n', by = 10000 }] }]");
  EXPECT_EQ(game.act({}, 1).count(), 60 * 10'000);
  EXPECT_EQ(game.act({}, 9).count(), Rule::kLargestCount);
}

TEST(Rules, ARollIsFair) {
  Ruled game("rule = { every = 0.01, then = { roll = 'n', to = 3 } }");
  std::map<int, int> tally;
  for (int tick = 0; tick < 3000; ++tick) ++tally[game.act({}).count()];
  EXPECT_EQ(tally.size(), 3);
  for (const int side : {1, 2, 3}) EXPECT_NEAR(tally[side], 1000, 90);
}

TEST(Rules, SightFollowsTheViewAndPortalsAndNotCoordinates) {
  const std::string near = "thing = { name = 't', material = 'cone', at = [7, 2] }\n";
  const std::string apart = "thing = { name = 't', material = 'cone', zone = 'apart', at = [3, 2] }\n";
  for (const char* when : {"when.seen = 't'", "when = { look_at = 't', within = 20 }"}) {
    EXPECT_EQ(Ruled(near + counting(when)).act({}).count(), 1);
    EXPECT_EQ(Ruled(apart + counting(when)).act({}).count(), 0);
    EXPECT_EQ(Ruled(apart + "portal = { from = 'b.east', to = 'c.west' }\n" + counting(when)).act({}).count(), 1);
  }
  Ruled game(near + counting("when.unseen = 't'"));
  EXPECT_EQ(game.act(turn_by(60)).count(), 0) << "it is at the edge of the widest view";
  EXPECT_EQ(game.act(turn_by(40)).count(), 1);
  EXPECT_EQ(Ruled(near + "pillar.at = [4.5, 2]\n" + counting("when.look_at = 't'")).act({}).count(), 0);
}

TEST(Rules, LitFollowsTheLightsOwnLawThroughAPortalAndPastAShadow) {
  // The light is 5 m from the spot by way of the portal, and at its height.
  const std::string scene = R"(portal = { from = "b.east", to = "c.west" }
    light = { at = [10, 2], elevation = 1, brightness = 10, reach = 10, radius = 0, flicker = 1 }
    thing = { name = "t", zone = "apart", at = [3, 2], elevation = 1 }
  )";
  const double expected = 10 * std::pow(1 - std::pow(0.5, 4), 2) / 25;
  const auto lit_at = [&](double level) { return counting(std::format("when = {{ lit = 't', level = {} }}", level)); };
  EXPECT_EQ(Ruled(scene + lit_at(expected * 0.99)).act({}, 2).count(), 1) << "flicker makes no difference";
  EXPECT_EQ(Ruled(scene + lit_at(expected * 1.01)).act({}, 2).count(), 0);
  const std::string swinging = "pillar = { zone = 'apart', at = [1, 0.5], to = [1, 3.5], speed = 3 }\n";
  EXPECT_EQ(Ruled(scene + swinging + counting("when.dark = 't'")).act({}, 4).count(), 4);
}

TEST(Rules, UsingFindsThingsPicturesAndDoorsButNotWhatIsHidden) {
  EXPECT_EQ(Ruled("thing = { name = 't', material = 'key', at = [2, 2] }\nrule = { when.use = 't', then = [{ add = 'n' "
                  "}, { hide = 't' }] }")
                .use()
                .use()
                .count(),
            1);
  const std::string picture = "picture = { name = 'p', material = 'button', from = [0, 1], to = [0, 3]";
  EXPECT_EQ(Ruled(picture + " }\n" + counting("when.use = 'p'")).use().turn_round().use().use().count(), 2);
  EXPECT_EQ(Ruled(picture + ", hidden = true }\n" + counting("when.use = 'p'")).turn_round().use().count(), 0);
}

TEST(Rules, ChangeWhatIsDrawn) {
  const auto picture_after = [](const std::string& toml) {
    const Fixture fixture(std::string(kRooms) + toml);
    Player player = fixture.player_at({1, 2});
    static_cast<void>(fixture.picture(camera_of(fixture.scene, player), 64, 36));
    fixture.run(player, {}, 90);
    return fixture.picture(camera_of(fixture.scene, player), 160, 90);
  };
  // Each rule must leave what a level that was written that way shows.
  for (const auto& [before, then, after] : {
           std::tuple{"light = { name = 'l', at = [6, 2] }", "light = 'l', level = 0.25, over = 1, colour = '#0f0'",
                      "light = { at = [6, 2], brightness = 1, reach = 10, colour = '#0f0' }"},
           {"thing = { name = 't', material = 'cone', at = [9, 1], hidden = true }",
            "show = 't' }, { put = 't', at = [3, 2]", "thing = { material = 'cone', at = [3, 2] }"},
           {"picture = { name = 'p', material = 'plain', from = [3, 1], to = [3, 2] }", "change = 'p', to = 'red'",
            "picture = { material = 'red', from = [3, 1], to = [3, 2] }"},
           {"thing = { material = 'red', zone = 'apart', at = [1, 2] }", "portal = 'b.east', to = 'c.west'",
            "thing = { material = 'red', zone = 'apart', at = [1, 2] }\nportal = { from = 'b.east', to = 'c.west' }"},
       }) {
    const Image changed = picture_after(std::format("{}\nrule.then = [{{ {} }}]", before, then));
    EXPECT_LT(share_differing(changed, picture_after(after), 4), 0.002) << then;
    EXPECT_GT(share_differing(changed, picture_after(before), 4), 0.003) << then;
  }
}

TEST(Rules, ALockedDoorOpensOnlyByRuleAndALiftCarries) {
  const std::string rooms = R"(start.at = [3, 2]
    room = [{ rect = [0, 0, 4, 4] }, { name = "door", rect = [4, 1, 4.2, 3], door = true, locked = true },
            { rect = [4.2, 1, 7, 3], height = 6, lift = 2 }, { name = "top", rect = [7, 0, 9, 4], floor = 2 }]
  )";
  EXPECT_EQ(check(Fixture(rooms).level).unreachable_rooms, 3);
  const Fixture fixture(rooms + "rule = { when.use = 'door', delay = 1, then.open = 'door' }");
  EXPECT_EQ(check(fixture.level).problems, std::vector<std::string>{});
  Player player = fixture.player_at({3, 2});
  fixture.run(player, {.forward = 127, .use = true}, 55);
  EXPECT_NEAR(fixture.point_of(player).x, 3.7, 0.01);
  fixture.run(player, kForward, 600);
  EXPECT_EQ(fixture.room_of(player.body.pose), "top");
}

TEST(Rules, CheckKnowsWherePortalsMayComeToLead) {
  const auto unreachable = [](const std::string& then) {
    return check(Fixture("room = [{ name = 'a', rect = [0, 0, 4, 4] }, { name = 'b', rect = [9, 0, 13, 4] }]\nrule = { "
                         "for = 9, then = { " +
                         then + " } }")
                     .level)
        .unreachable_rooms;
  };
  EXPECT_EQ(unreachable("say = 'no'"), 1);
  EXPECT_EQ(unreachable("portal = 'a.east', to = 'b.west'"), 0);
  EXPECT_EQ(unreachable("teleport.at = [11, 2]"), 0);
}

TEST(Rules, ThatNameNothingAreRefusedWithTheirLine) {
  for (const auto& [rule, cause] :
       {std::pair{"when.enter = 'bb', then.add = 'n'", R"(no room or zone called "bb"; did you mean "b"?)"},
        {"then.add = 'x'", R"(no counter called "x")"},
        {"if = 'n >> 1', then.add = 'n'", "should be such as"},
        {"when.cross = 'wire', then.add = 'n'", R"(no side called "wire")"},
        {"then.hide = 'a'", "no thing, pillar, light or picture"},
        {"then.opne = 'a'", R"(did you mean "open"?)"},
        {"then.open = 'a'", "not a door"},
        {"then.play = 'gong'", R"(cannot be "gong")"},
        {"when.enter = 'a', for = 1, then.add = 'n'", "over at once"},
        {"then.teleport.at = [40, 2]", "in no room"}}) {
    const std::string error = error_from([&] { Ruled(std::format("rule = {{ {} }}", rule)); });
    EXPECT_THAT(error, HasSubstr("test.toml:9: "));
    EXPECT_THAT(error, HasSubstr(cause));
  }
}

TEST(Figure, ComesThroughAPortalOnlyWhileUnseenAndKeepsItsDistance) {
  Ruled game(
      "portal = { from = 'b.east', to = 'c.north' }\nthing = { material = 'cone', zone = 'apart', at = [3, 1], follows "
      "= 2, speed = 2 }");
  EXPECT_EQ(game.act({}, 5).prop(), (Point{3, 1}));
  // It is 3 m from the portal, and beyond that two thirds the size.
  EXPECT_NEAR(game.turn_round().act({}, 3).prop().x, 10, 0.7);
  EXPECT_NEAR(game.act({}, 20).prop().x, 1 + 2 * 2.0 / 3, 0.02);
}

TEST(Figure, NeverStepsIntoViewNorThroughAShutDoor) {
  const std::string rooms = R"(start = { at = [1, 1], angle = 0 }
    thing = { material = "cone", at = [9, 9], follows = 1 }
    room = [{ rect = [0, 0, 10, 2] }, { rect = [8, 2, 10, 4] }, { rect = [8, 4.2, 10, 10] }, { rect = [8, 4, 10, 4.2], door = )";
  for (const bool is_shut : {false, true}) {
    const Level level = compile(parse_level(rooms + (is_shut ? "true }]" : "false }]"), "test.toml"));
    liminal::Run run(level, level.start);
    for (int tick = 0; tick < 1200; ++tick) {
      run.tick({});
      ASSERT_FALSE(is_seen(run.scene(), run.player, {Subject::Kind::kProp, 0}));
    }
    EXPECT_EQ(level.point_of(run.scene().state.props[0]).y < 4, !is_shut);
  }
}

}  // namespace
}  // namespace liminal::test
