#include "support/walkthrough.hpp"

#include <map>

namespace liminal::test {
namespace {

void yellow_rooms(Actor& actor) {
  if (actor.heights_of("hall_door").ceiling == 0) {
    actor.use_at("hall", {14.9, 0}, 0);
    actor.wait(6);
  }
  if (actor.counter("onwards") < 2 && actor.go("corridor", {6, 1.2})) {
    actor.face(0);
    actor.walk(12);
  }
  if (!actor.go("second_lap", {5, -7}) && actor.go("corridor", {6, 1.2})) {
    actor.face(0);
    actor.wait(0.1F);
  }
  while (actor.counter("serving") < 4 && actor.go("second_lap", {5, -7})) {
    actor.face(-90);
    actor.walk(1.6F);
  }
  actor.wait(2);
  actor.go("second_lap", {9.9, -5.5});
}

void house(Actor& actor) {
  if (!actor.go("main", {2.25, 2.25})) {
    actor.use_at("main", {2.25, -1}, 90);
    actor.wait(1.5F);
  }
  if (actor.counter("winder") == 0) actor.use_at("main", {7.2, 6.5}, 0);
  if (actor.counter("wound") == 0) actor.use_at("main", {7.3, 2.25}, 0);
  if (actor.counter("latchkey") == 0 && actor.go("study", {2, 2.4})) actor.use_at("reflection", {1.1, 2.5}, 40);
  if (actor.counter("nested") == 0) actor.use_at("nursery", {1.2, 1.5}, 180);
  if (actor.counter("nested") != 0) actor.wait(0.5F);
  actor.go("run", {-3.1, 2});
}

void baths(Actor& actor) {
  const auto descend_to = [&](int depth) {
    for (int flight = 0; flight < 5 && actor.go("landing", {1, -1.3}) && actor.counter("depth") != depth; ++flight) {
      actor.go("stair", {3.4, 2});
    }
  };
  descend_to(1);
  actor.use_at("colonnade", {0.4, 12.5}, 0);
  descend_to(2);
  if (actor.counter("valves") < 2 && actor.go("tank", {5, 0})) {
    actor.face(0);
    actor.wait_for([&] { return actor.heights_of("hoist").floor == 0; });
    actor.walk(0.8F);
    actor.wait_for([&] { return actor.heights_of("hoist").floor == 4; });
    actor.walk(1.3F);
    actor.use();
  }
  descend_to(3);
  actor.go("main", {34, 9});
}

void lights_out(Actor& actor) {
  Run& run = actor.run();
  const auto east = [&] { return run.level().point_of(run.player.body.pose).x; };
  if (east() < 49) {
    const Point lantern = run.level().point_of(run.scene().state.props[1]);
    for (const float angle : {0.0F, 90.0F, 180.0F, 270.0F, 45.0F, 135.0F, 225.0F, 315.0F}) {
      if (run.player.carrying == kNone)
        actor.use_at("main", lantern - Point{direction(angle).x, direction(angle).y} * 0.8, angle);
    }
    if (actor.heights_of("first_door").ceiling < 2 && actor.go("main", {29, 2.5})) actor.wait(2.5F);
    if (run.player.carrying != kNone && actor.go("main", {39.4, -7.5})) {
      actor.face(-90);
      actor.wait(0.5F);
      actor.use();
    }
    if (!actor.go("main", {48.3, 1.5})) return;
    actor.face(0);
    actor.wait_for([&] { return actor.heights_of("second_door").ceiling > 1.9F; }, 10);
    actor.walk(1);
  }
  // Bring it near, then stand so that the plate lies between, and look away.
  const auto figure = [&] { return run.level().point_of(run.scene().state.props.back()); };
  for (int tries = 0; tries < 3 && distance(figure(), {64.5, 1.5}) > 1.1; ++tries) {
    const Point way = (Point{64.5, 1.5} - figure()) * (1 / distance(figure(), {64.5, 1.5}));
    if (!actor.go("main", Point{64.5, 1.5} + way * 2)) return;
    actor.face(bearing({static_cast<float>(way.x), static_cast<float>(way.y)}));
    actor.wait_for([&] { return distance(figure(), {64.5, 1.5}) < 0.8; }, 12);
  }
  const auto way_to = [&](Point place) {
    const Point way = place - run.level().point_of(run.player.body.pose);
    return Vec2{static_cast<float>(way.x), static_cast<float>(way.y)};
  };
  for (int step = 0; step < 90 && !run.outcome; ++step) {
    actor.face(bearing(way_to(figure())));
    actor.sidle(way_to({east() < 74 ? 75.0 : 79.0, 1.5}), 0.1F);
  }
}

void caverns(Actor& actor) {
  for (const Pose& stop : actor.run().scene().state.props) actor.go("main", actor.run().level().point_of(stop));
  actor.use();
  actor.wait(4);
}

void corridor(Actor& actor) {
  for (int lap = 0; lap < 8 && actor.counter("score") < 6 && actor.go("main", {9, 1.5}); ++lap) {
    const bool is_odd = actor.counter("is_odd") != 0;
    // Each way is given piece by piece, since the shortest may be the other one round.
    for (const Point at : is_odd ? std::array<Point, 3>{{{-1.5, 0}, {-1.5, -6}, {-7, -7.5}}}
                                 : std::array<Point, 3>{{{23.5, 2}, {23.5, 9}, {29, 10.5}}})
      actor.go("main", at);
    actor.face(is_odd ? 180 : 0);
    actor.walk(1);
  }
  if (actor.counter("score") < 6) return;
  if (!actor.go("meadow", {15, 0})) return;
  actor.wait(3);
  actor.use_at("meadow", {21, 0}, 0);
}

}  // namespace

bool Actor::win(const std::string& level) {
  static const std::map<char, void (*)(Actor&)> kChapters{{'1', yellow_rooms}, {'2', house},   {'3', baths},
                                                          {'4', lights_out},   {'5', caverns}, {'6', corridor}};
  for (int attempt = 0; attempt < 8 && !run_.outcome; ++attempt) {
    is_lost_ = false;
    wait(0.5F);
    kChapters.at(level.front())(*this);
  }
  return run_.outcome.has_value();
}

void Actor::misbehave(std::uint32_t from_tick, int ticks, std::uint32_t seed) {
  std::tie(mischief_from_, mischief_left_, random_) = std::tuple(from_tick, ticks, Random(seed));
}

bool Actor::act(const Command& command) {
  if (run_.outcome || is_lost_) return false;
  send_(command);
  for (Command wild; run_.player.ticks >= mischief_from_ && mischief_left_ > 0 && !run_.outcome; --mischief_left_) {
    if (random_.chance(0.04F)) {
      wild = {.forward = static_cast<std::int8_t>(random_.between(-60, 127)),
              .right = static_cast<std::int8_t>(random_.between(-50, 50)),
              .turn_left = static_cast<std::int16_t>(random_.between(-400, 400)),
              .run = random_.chance(0.6F),
              .jump = random_.chance(0.2F),
              .crouch = random_.chance(0.1F),
              .use = random_.chance(0.3F)};
    }
    send_(wild);
    is_lost_ = true;
  }
  return !run_.outcome && !is_lost_;
}

bool Actor::go(const std::string& zone, Point at) {
  const Level& level = run_.level();
  const auto goal =
      level.locate(static_cast<Index>(std::ranges::find(level.zones, zone, &Zone::name) - level.zones.begin()), at);
  return goal && act({}) &&
         follow_route({run_.scene(), level.movement, run_.player, [&](const Command& command) { return act(command); },
                       Doors::kAsTheyStand},
                      *goal);
}

void Actor::face(float angle) {
  for (int tick = 0; tick < 40; ++tick) {
    const Vec2 wanted = run_.player.body.pose.facing(direction(run_.player.yaw)).local_vector(direction(angle));
    const float turn = bearing({wanted.y, -wanted.x});
    if (std::abs(turn) < 0.1F || !act(turn_by(std::clamp(turn, -6.0F, 6.0F)))) return;
  }
}

void Actor::walk(float seconds, int forward) {
  for (int tick = 0; tick < static_cast<int>(seconds * kTicksPerSecond); ++tick)
    act({.forward = static_cast<std::int8_t>(forward)});
}

void Actor::sidle(Vec2 way, float seconds) {
  const Vec2 own =
      normalized(run_.player.body.pose.facing(direction(run_.player.yaw)).local_vector(way)) * Command::kFullSpeed;
  for (int tick = 0; tick < static_cast<int>(seconds * kTicksPerSecond); ++tick)
    act({static_cast<std::int8_t>(own.y), static_cast<std::int8_t>(own.x)});
}

void Actor::wait_for(const std::function<bool()>& holds, float most_seconds) {
  for (int tick = 0; tick < static_cast<int>(most_seconds * kTicksPerSecond) && !holds(); ++tick) act({});
}

void Actor::use() {
  act({});
  act({.use = true});
}

void Actor::use_at(const std::string& zone, Point at, float angle) {
  if (!go(zone, at)) return;
  face(angle);
  wait(0.3F);
  use();
}

int Actor::counter(const std::string& name) const {
  const std::vector<std::string>& names = run_.level().counter_names;
  return run_.scene().state.counters[static_cast<std::size_t>(std::ranges::find(names, name) - names.begin())];
}

Heights Actor::heights_of(const std::string& room) const {
  const std::vector<RoomLabel>& labels = run_.level().room_labels;
  return run_.scene()
      .state.heights[static_cast<std::size_t>(std::ranges::find(labels, room, &RoomLabel::name) - labels.begin())];
}

}  // namespace liminal::test
