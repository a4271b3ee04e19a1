#include "game/lab/lab.hpp"
#include "scenes.hpp"

namespace liminal::bench {
namespace {

constexpr int kWidth = 1920;
constexpr int kHeight = 1080;

// The flashlight is on, and the player turns and time passes with every frame.
void time_frames(benchmark::State& state, const Level& level, const std::vector<Pose>& poses) {
  Stage stage(level.world);
  Renderer renderer(2);
  Image image(kWidth, kHeight);
  std::uint32_t ticks = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    Player player = spawn_player(stage.scene(), level.movement, poses[ticks % poses.size()]);
    player.flashlight_on = true;
    player.ticks = ++ticks;
    arrange(stage.scene(), player);
    renderer.draw(stage.scene(), camera_of(stage.scene(), player), image.canvas());
  }
}

void flashlight(benchmark::State& state) {
  const Level level = compile(gallery());
  time_frames(state, level, tour_of(level));
}

// All of them roam the lobby, where the player stands.
void sixteen_moving_lights(benchmark::State& state) {
  Plan plan = gallery();
  Random random(1);
  for (int i = 0; i < 16; ++i) {
    const double x = 0.9 + 1.2 * i;
    plan.lights.push_back({.place = {.at = {x, random.between(0.5F, 2.5F) + (i % 2 == 0 ? 0 : 11.0)}},
                           .colour = {random.between(0, 1), random.between(0, 1), random.between(0, 1)},
                           .brightness = 2,
                           .reach = Plan::Light::usual_reach(2),
                           .bounce = 0,
                           .roaming = {Point{x, i % 2 == 0 ? 13.0 : 1.0}, random.between(0.5F, 2)}});
  }
  const Level level = compile(plan);
  std::vector<Pose> poses;
  for (const Point at : {Point{2.5, 5.6}, Point{11, 7}, Point{17, 2}, Point{9, 12}}) {
    for (int step = 0; step < 32; ++step)
      poses.push_back(level.require({"", 0, at, 11.25F * static_cast<float>(step)}, ""));
  }
  time_frames(state, level, poses);
}

void time_lab(benchmark::State& state, lab::Opening opening, int rays = 0) {
  lab::Lab lab(std::move(opening.plan), {.shown = opening.shown, .rays = rays, .threads = 2});
  Image image(kWidth, kHeight);
  for ([[maybe_unused]] const auto iteration : state) {
    lab.advance({}, kTickSeconds);
    lab.draw_scene(image.canvas());
  }
}

void lab_opening(benchmark::State& state) { time_lab(state, {kWidth, kHeight, {}, {}}); }
void lab_rays(benchmark::State& state) { time_lab(state, {kWidth, kHeight, {}, {}}, 500); }

void lab_crowd(benchmark::State& state) {
  Random random(1);
  const auto discs = [&](std::size_t count, float least, float most) {
    std::vector<lab::Disc> made(count);
    for (lab::Disc& disc : made)
      disc = {{random.between(0, kWidth), random.between(0, kHeight)}, random.between(least, most)};
    return made;
  };
  std::vector<lab::Disc> lights = discs(64, 4, 8);
  lab::Opening opening(kWidth, kHeight, std::move(lights), discs(256, 6, 18));
  const auto roaming = [&] { return Plan::Roaming{Point{random.between(0, 16), random.between(0, 9)}}; };
  for (Plan::Pillar& circle : opening.plan.pillars) circle.roaming = roaming();
  for (Plan::Light& light : opening.plan.lights) {
    light.elevation = 0.2F;
    light.reach = length({200 * static_cast<float>(lab::Opening::kWidth) / kWidth, 0.2F});
    light.roaming = roaming();
  }
  time_lab(state, std::move(opening));
}

// The usual way to draw the lab's opening scene: step each ray a pixel at a time until it meets the circle.
void marched_rays(benchmark::State& state) {
  Image image(kWidth, kHeight);
  const Vec2 circle{1075, 540};
  for ([[maybe_unused]] const auto iteration : state) {
    for (int y = 0; y < kHeight; ++y) std::fill_n(&image.at(0, y), kWidth, 0xFF000000);
    for (int ray = 0; ray < 500; ++ray) {
      const Vec2 step = direction(0.72F * static_cast<float>(ray));
      for (Vec2 at{480, 540}; at.x >= 0 && at.y >= 0 && at.x < kWidth && at.y < kHeight; at = at + step) {
        if (dot(at - circle, at - circle) < 120 * 120) break;
        image.at(static_cast<int>(at.x), static_cast<int>(at.y)) = 0xFFFFCC33;
      }
    }
    benchmark::DoNotOptimize(image);
  }
}

// 1,000 rooms of 20 square metres, each with a light and doorways to its neighbours.
void bake_thousand_lights(benchmark::State& state) {
  Plan plan{.materials = {{.image = Image(1, 1, 0xFF808080)}}};
  const auto add_room = [&](Point low, Point size, float ceiling) {
    plan.rooms.push_back(
        {.outline = Plan::Room::rectangle(low, low + size), .heights = {0, ceiling}, .floor = {0}, .ceiling = {0}});
  };
  for (int row = 0; row < 25; ++row) {
    for (int column = 0; column < 40; ++column) {
      const Point corner{5.25 * column, 4.25 * row};
      add_room(corner, {5, 4}, 2.8F);
      if (column > 0) add_room(corner + Point{-0.25, 1}, {0.25, 1}, 2.1F);
      if (row > 0) add_room(corner + Point{3, -0.25}, {1, 0.25}, 2.1F);
      plan.lights.push_back({.place = {.at = corner + Point{2.5, 2}}, .kind = Light::Kind::kPanel});
    }
  }
  for ([[maybe_unused]] const auto iteration : state) benchmark::DoNotOptimize(compile(plan, {.threads = 2}));
}

constexpr auto kFrames = [](auto* benchmark) {
  benchmark->Iterations(1024)->UseRealTime()->Unit(benchmark::kMillisecond);
};

BENCHMARK(flashlight)->Apply(kFrames);
BENCHMARK(sixteen_moving_lights)->Apply(kFrames);
BENCHMARK(lab_opening)->Apply(kFrames);
BENCHMARK(lab_crowd)->Apply(kFrames);
BENCHMARK(lab_rays)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(marched_rays)->Apply(kFrames);
BENCHMARK(bake_thousand_lights)->UseRealTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace liminal::bench
