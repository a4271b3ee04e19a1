// Generating, and drawing what was generated.
#include <sys/resource.h>

#include <chrono>
#include <thread>

#include "game/endless.hpp"
#include "liminal/renderer.hpp"
#include "scenes.hpp"

namespace liminal::bench {
namespace {

using Generator = Plan (*)(const GenerateOptions&);

void generate_and_light(benchmark::State& state, Generator generate) {
  GenerateOptions options{.rooms = static_cast<int>(state.range(0))};
  for ([[maybe_unused]] const auto iteration : state) {
    benchmark::DoNotOptimize(compile(generate(options)));
    ++options.seed;
  }
}

// The tick is counted too, since that is where a level's size could tell.
void generated_frame(benchmark::State& state, Generator generate) {
  const Level level = compile(generate({.rooms = static_cast<int>(state.range(0))}));
  Stage stage(level.world);
  const std::vector<Pose> tour = tour_of(level, 64);
  Renderer renderer(2);
  Image image(1920, 1080);
  auto next = [&, ticks = 0U] mutable {
    Player player = spawn_player(stage.scene(), level.movement, tour[++ticks % tour.size()]);
    player.ticks = ticks;
    tick(stage.scene(), level.movement, player, {});
    renderer.draw(stage.scene(), camera_of(stage.scene(), player), image.canvas());
  };
  next();
  for ([[maybe_unused]] const auto iteration : state) next();
}

// An hour's walk eastwards, as fast as the blocks can be made. Memory is the process's peak.
void endless_hour(benchmark::State& state) {
  const auto peak_megabytes = [] {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) / 1024;
  };
  for ([[maybe_unused]] const auto iteration : state) {
    Settings settings;
    Endless endless(LevelJob(Endless::planner({}), {}).take(), {}, settings);
    for (int tick = 0; tick < 3600 * kTicksPerSecond; ++tick) {
      const Level& level = endless.level();
      Player& player = endless.session().player();
      if (const auto place = level.locate(0, {tick * double{kTickSeconds} * level.movement.speed, 16.3}))
        player.body.pose = player.last_eye = *place;
      endless.tend({}, 0);
      if (tick == 600 * kTicksPerSecond) state.counters["MB_at_10_minutes"] = peak_megabytes();
    }
    state.counters["MB_at_60_minutes"] = peak_megabytes();
  }
}

// Half a minute's run in real time at 1280x720, which swaps the blocks four times.
void endless_run(benchmark::State& state) {
  using Clock = std::chrono::steady_clock;
  Settings settings;
  Endless endless(LevelJob(Endless::planner({}), {}).take(), {}, settings);
  Image image(1280, 720);
  std::vector<double> frames;
  for ([[maybe_unused]] const auto iteration : state) {
    const Clock::time_point began = Clock::now();
    Player& player = endless.session().player();
    const double east = static_cast<double>(frames.size()) * kTickSeconds * endless.level().movement.run_speed;
    if (const auto place = endless.level().locate(0, {east, 16.3})) player.body.pose = player.last_eye = *place;
    endless.tend({}, 0);
    endless.session().draw(image.canvas());
    frames.push_back(std::chrono::duration<double, std::milli>(Clock::now() - began).count());
    std::this_thread::sleep_until(began + std::chrono::duration<double>(kTickSeconds));
  }
  std::ranges::sort(frames);
  state.counters["median_ms"] = frames[frames.size() / 2];
  state.counters["worst_ms"] = frames.back();
}

constexpr auto kSizes = [](auto* benchmark) {
  benchmark->Arg(100)->Arg(1000)->Arg(10'000)->UseRealTime()->Unit(benchmark::kMillisecond);
};

BENCHMARK_CAPTURE(generate_and_light, voronoi, generate_voronoi)->Apply(kSizes);
BENCHMARK_CAPTURE(generate_and_light, backrooms, generate_backrooms)->Apply(kSizes);
BENCHMARK_CAPTURE(generated_frame, voronoi, generate_voronoi)->Apply(kSizes)->Iterations(2048);
BENCHMARK_CAPTURE(generated_frame, backrooms, generate_backrooms)->Apply(kSizes)->Iterations(2048);
BENCHMARK(endless_run)->Iterations(1800);
BENCHMARK(endless_hour)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace liminal::bench
