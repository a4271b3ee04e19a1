// Builds a closet that opens into a hall somewhere else, and sends a ray, a route, a body and a light through it.
#include <iostream>
#include <liminal/liminal.hpp>

int main() try {
  using namespace liminal;
  Plan plan;
  Plan::Room room = plan.usual_room();
  room.ambience.brightness = 0;
  room.outline = Plan::Room::rectangle({0, 0}, {2, 2});
  plan.rooms.push_back(room);
  room.outline = Plan::Room::rectangle({100, 0}, {110, 20});
  plan.rooms.push_back(room);

  // A side has its room on its left. These are the closet's east wall and two metres of the hall's south wall.
  plan.sides = {{.from = {2, 0}, .to = {2, 2}}, {.from = {104, 0}, .to = {106, 0}}};
  plan.link({.from = 0, .to = 1});
  plan.lights.push_back({.place = {.at = {105, 2}}, .brightness = 10});
  plan.start = {.at = {1, 1}, .angle = 0};

  const Level level = compile(plan);
  Stage stage(level.world);
  const Scene scene = stage.scene();
  Player player = spawn_player(scene, level.movement, level.start);

  const RayHit hit = cast_ray(scene, camera_of(scene, player).eye, 100);
  std::cout << "The wall ahead is " << std::lround(hit.distance) << " m away.\n";

  const Pose goal = level.require({.at = {105, 10}}, "the goal");
  if (const auto route = find_route(scene, level.movement, level.start, goal))
    std::cout << "The middle of the hall is " << std::lround(route->length) << " m away.\n";

  std::cout << "The closet is " << (stage.light_at(level.start).r > 0.1F ? "lit" : "dark") << ".\n";

  for (int i = 0; i < kTicksPerSecond; ++i) tick(scene, level.movement, player, {.forward = Command::kFullSpeed});
  std::cout << "After a second's walk, x is " << std::lround(level.point_of(player.body.pose).x) << ".\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
