// Loading, reloading and routes.
#include "liminal/renderer.hpp"
#include "liminal/route.hpp"
#include "scenes.hpp"
#include "support/mazes.hpp"

namespace liminal::bench {
namespace {

// What `play` does between a save and the first new picture.
void reload_lit_grid(benchmark::State& state) {
  std::string text = test::maze(65, 1, 0.5F);
  for (std::size_t i = 0; i < 50; ++i) text[(3 + i / 7 * 8) * 66 + 5 + i % 7 * 8] = '*';
  Renderer renderer;
  Image image(1280, 720);
  for ([[maybe_unused]] const auto iteration : state) {
    const Level level = compile(parse_plan(text, "grid.txt"), {.draft = state.range(0) == 1});
    Stage stage(level.world);
    renderer.draw(stage.scene(), camera_of(stage.scene(), spawn_player(stage.scene(), level.movement, level.start)),
                  image.canvas());
  }
}

void load_maze(benchmark::State& state) {
  const std::string text = test::maze(static_cast<int>(state.range(0)), 1);
  for ([[maybe_unused]] const auto iteration : state) benchmark::DoNotOptimize(compile(parse_plan(text, "maze.txt")));
}

void route_across_maze(benchmark::State& state) {
  const auto side = static_cast<int>(state.range(0));
  const Level level = compile(parse_plan(test::maze(side, 1, static_cast<float>(state.range(1)) / 100), "maze.txt"));
  Stage stage(level.world);
  const Pose from = level.require({.at = {3, 3}}, "a corner");
  const Pose to = level.require({.at = {2.0 * side - 3, 2.0 * side - 3}}, "a corner");
  for ([[maybe_unused]] const auto iteration : state) {
    state.counters["metres"] = find_route(stage.scene(), level.movement, from, to).value_or(Route{}).length;
  }
}

BENCHMARK(reload_lit_grid)->ArgName("draft")->Arg(1)->Arg(0)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(load_maze)->Arg(325)->Arg(1025)->Unit(benchmark::kMillisecond);
BENCHMARK(route_across_maze)
    ->ArgNames({"side", "loops"})
    ->ArgsProduct({{163, 513}, {0, 10}})
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace liminal::bench
