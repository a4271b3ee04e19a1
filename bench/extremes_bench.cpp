// Scenes that each press on one thing. A frame is 1920x1080 on two threads, with a tick, as the player turns on the
// spot.
#include <chrono>
#include <format>

#include "liminal/renderer.hpp"
#include "scenes.hpp"

namespace liminal::bench {
namespace {

constexpr int kFramesPerTurn = 64;

void turn_round(benchmark::State& state, const Plan& plan, float scale = 1) {
  const Level level = compile(plan);
  Stage stage(level.world);
  Pose feet = level.start;
  feet.scale = scale;
  Player player = spawn_player(stage.scene(), level.movement, feet);
  Renderer renderer(2);
  Image image(1920, 1080);
  double worst = 0;
  const auto frame = [&] {
    const auto began = std::chrono::steady_clock::now();
    tick(stage.scene(), level.movement, player, {.turn_left = 65536 / kFramesPerTurn});
    renderer.draw(stage.scene(), camera_of(stage.scene(), player), image.canvas());
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began).count();
  };
  for (int i = 0; i < 4; ++i) frame();
  for ([[maybe_unused]] const auto iteration : state) worst = std::max(worst, frame());
  state.counters["worst_ms"] = worst;
}

Plan hall_with(const std::string& rest) {
  return parse_level("start.at = [20.3, 20.2]\nroom = { rect = [0, 0, 40, 40], height = 3 }\n" + rest, "hall.toml");
}

std::string square_of(const benchmark::State& state) {
  const auto side = static_cast<int>(std::lround(std::sqrt(state.range(0))));
  return std::format("at = [1.1, 1.1], grid = {{ count = [{0}, {0}], step = [{1}, {1}] }}", side, 38.0 / side);
}

void mirrors(benchmark::State& state) {
  std::string text = "start.at = [1.3, 2.2]\nroom = { name = 'r', rect = [0, 0, 4, 4] }\nlight.at = [3, 3]\n";
  constexpr std::array kSides{"east", "west", "north", "south"};
  for (const char* side : std::span(kSides).first(static_cast<std::size_t>(state.range(0))))
    text += std::format("[[portal]]\nfrom = 'r.{0}'\nto = 'r.{0}'\n", side);
  turn_round(state, parse_level(text, "mirrors.toml"));
}

void sprites(benchmark::State& state) {
  turn_round(state, hall_with(std::format("thing = {{ material = 'plant', {} }}", square_of(state))));
}

void loose_sprites(benchmark::State& state) {
  turn_round(state, hall_with(std::format("thing = {{ material = 'plant', portable = true, {} }}", square_of(state))));
}

void lights(benchmark::State& state, const std::string& keys) {
  turn_round(state,
             hall_with(std::format("light = {{ kind = 'panel', brightness = 1, {}{} }}", keys, square_of(state))));
}

void moving_lights(benchmark::State& state) {
  Plan plan = hall_with(std::format("light = {{ brightness = 1, bounce = 0, {} }}", square_of(state)));
  for (Plan::Light& light : plan.lights) light.roaming.to = light.place.at + Point{0.7, 0.7};
  turn_round(state, plan);
}

void shrunken(benchmark::State& state) { turn_round(state, gallery(), 1 / static_cast<float>(state.range(0))); }

// Posts on every other tile leave long views, past many cells.
void field_of_posts(benchmark::State& state) {
  const auto side = static_cast<int>(state.range(0));
  std::string text;
  for (int y = 0; y <= side; ++y, text += '\n') {
    for (int x = 0; x <= side; ++x) text += x % side == 0 || y % side == 0 || (x % 4 == 0 && y % 4 == 0) ? '1' : '0';
  }
  Plan plan = parse_plan(text, "posts.txt");
  plan.start = {.at = {side + 5.3, side + 5.2}};
  turn_round(state, plan);
}

constexpr auto kTurns = [](auto* benchmark) {
  benchmark->Iterations(2 * kFramesPerTurn)->UseRealTime()->Unit(benchmark::kMillisecond);
};

BENCHMARK(mirrors)->Arg(2)->Arg(4)->Apply(kTurns);
BENCHMARK(sprites)->Arg(100)->Arg(1024)->Apply(kTurns);
BENCHMARK(loose_sprites)->Arg(100)->Arg(1024)->Apply(kTurns);
BENCHMARK_CAPTURE(lights, baked, "")->Arg(256)->Apply(kTurns);
BENCHMARK_CAPTURE(lights, flickering, "flicker = 0.3, ")->Arg(256)->Apply(kTurns);
BENCHMARK(moving_lights)->Arg(64)->Arg(256)->Apply(kTurns);
BENCHMARK(shrunken)->Arg(1)->Arg(16)->Apply(kTurns);
BENCHMARK(field_of_posts)->Arg(64)->Arg(1024)->Apply(kTurns);

}  // namespace
}  // namespace liminal::bench
