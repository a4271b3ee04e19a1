#include "support/follower.hpp"

namespace liminal::test {
namespace {

// Goes some way along the first legs of a route, by dead reckoning in the body's own frame.
void walk_legs(const Puppet& puppet, const Route& route, int& ticks_left) {
  const Player& player = puppet.player;
  const Pose start = player.body.pose;
  Vec2 heading = start.local_vector(route.waypoints.front().pose.ahead) * start.scale;
  Vec2 remaining;
  int held_up = 0;
  for (std::size_t i = 1; i < route.waypoints.size() && route.waypoints[i - 1].distance < 60; ++i) {
    const Waypoint& from = route.waypoints[i - 1];
    const Waypoint& to = route.waypoints[i];
    remaining = remaining + heading * (to.distance - from.distance);
    while (dot(remaining, heading) > 0.06F && --ticks_left > 0) {
      const Vec2 facing = direction(player.yaw);
      const Vec2 way = normalized(remaining);
      Command command = turn_by(0.99F * bearing({dot(facing, way), cross(facing, way)}));
      command.forward = static_cast<std::int8_t>(length(remaining) > 0.5F || held_up > 0 ? 127 : 70);
      command.use = held_up % 30 == 3 && puppet.doors == Doors::kUsable;
      command.jump = held_up % 50 == 6;
      command.crouch = held_up > 0 && ticks_left / 120 % 2 == 0;
      if (!puppet.act(command)) ticks_left = 1;
      remaining = remaining - player.eye_moved;
      held_up = dot(player.eye_moved, way) < 0.003F || !player.body.grounded ? held_up + 1 : 0;
      if (held_up > 300) return;
    }
    if (to.crossed) continue;
    const Vec2 turn = from.pose.local_vector(to.pose.ahead) * from.pose.scale;
    heading = normalized(heading * turn.y - left_of(heading) * turn.x);
  }
}

}  // namespace

bool follow_route(const Puppet& puppet, const Pose& goal) {
  for (int ticks_left = 0;;) {
    std::optional<Route> route = find_route(puppet.scene, puppet.movement, puppet.player.body.pose, goal, puppet.doors);
    if (!route && ticks_left > 0 && puppet.doors == Doors::kUsable) {
      // It has come to rest under a ledge that it dropped from.
      for (int i = 0; i < 10; ++i) puppet.act(kForward);
      ticks_left -= 10;
      continue;
    }
    if (!route) return false;
    if (route->length < 0.3) return true;
    if (ticks_left == 0) ticks_left = 3000 + static_cast<int>(120 * route->length);
    walk_legs(puppet, *route, ticks_left);
    if (--ticks_left <= 10) return false;
  }
}

bool follow_route(const Fixture& fixture, Player& player, const Pose& goal) {
  const auto act = [&](const Command& command) {
    fixture.run(player, command, 1);
    return true;
  };
  return follow_route({fixture.scene, fixture.level.movement, player, act}, goal);
}

}  // namespace liminal::test
