// Times frames in a browser as `liminal bench` does natively, with the swap to a canvas's byte order included.
#include "formats/pack.hpp"
#include "hosts/web/rgba.hpp"
#include "liminal/liminal.hpp"

namespace liminal {
namespace {

struct Bench {
  explicit Bench(const Plan& plan) : level(compile(plan)) {}

  Level level;
  Stage stage{level.world};
  Renderer renderer;
  Image frame{1920, 1080};
};

std::unique_ptr<Bench> bench;

}  // namespace

extern "C" void bench_load(const char* pack, std::size_t size) {
  bench = std::make_unique<Bench>(Pack({pack, size}, "game.pack").level(Pack::kOnlyLevel));
}

extern "C" void bench_draw(double x, double y, float angle, float fov) {
  const Level& level = bench->level;
  const Scene scene = bench->stage.scene();
  const Player player = spawn_player(scene, level.movement,
                                     level.require({"", level.zone_of(level.start.cell), {x, y}, angle}, "the pose"));
  arrange(scene, player);
  Camera camera = camera_of(scene, player);
  camera.fov = fov;
  bench->renderer.draw(scene, camera, bench->frame.canvas());
  to_rgba(bench->frame.canvas());
}

}  // namespace liminal
