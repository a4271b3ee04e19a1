#include "liminal/check.hpp"
#include "liminal/renderer.hpp"
#include "scenes.hpp"

namespace liminal::bench {
namespace {

void frame(benchmark::State& state, const std::string& name) {
  const std::optional<Plan> plan = plan_named(state, name);
  if (!plan) return;
  const Level level = compile(*plan);
  Stage stage(level.world);
  std::vector<Camera> tour;
  for (const Pose& feet : tour_of(level)) {
    tour.push_back(camera_of(stage.scene(), spawn_player(stage.scene(), level.movement, feet)));
  }
  Renderer renderer(static_cast<int>(state.range(1)));
  const auto height = static_cast<int>(state.range(0));
  Image image(height * 16 / 9, height);
  std::size_t next = 0;
  for ([[maybe_unused]] const auto iteration : state)
    renderer.draw(stage.scene(), tour[next++ % tour.size()], image.canvas());
}

constexpr auto kFrameSizes = [](auto* benchmark) {
  benchmark->ArgNames({"rows", "threads"})->Args({200, 1})->Args({1080, 1})->Args({1080, 2})->Args({2160, 2});
  benchmark->Iterations(1024)->UseRealTime()->Unit(benchmark::kMillisecond);
};

void load(benchmark::State& state, const std::string& name) {
  for ([[maybe_unused]] const auto iteration : state) {
    const std::optional<Plan> plan = plan_named(state, name);
    if (!plan) break;
    benchmark::DoNotOptimize(check(compile(*plan)));
  }
}

void walk(benchmark::State& state, const std::string& name) {
  const std::optional<Plan> plan = plan_named(state, name);
  if (!plan) return;
  const Level level = compile(*plan);
  Stage stage(level.world);
  Player player = spawn_player(stage.scene(), level.movement, level.start);
  for ([[maybe_unused]] const auto iteration : state)
    tick(stage.scene(), level.movement, player, {.forward = 127, .turn_left = 40});
}

BENCHMARK_CAPTURE(frame, gallery, "gallery")->Apply(kFrameSizes);
BENCHMARK_CAPTURE(frame, E1M1, "E1M1")->Apply(kFrameSizes);
BENCHMARK_CAPTURE(frame, MAP12, "MAP12")->Apply(kFrameSizes);
BENCHMARK_CAPTURE(load, gallery, "gallery")->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(load, MAP12, "MAP12")->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(walk, gallery, "gallery")->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(walk, MAP12, "MAP12")->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace liminal::bench
