#include "support/fixture.hpp"

#include "draw/live_light.hpp"
#include "liminal/renderer.hpp"

namespace liminal::test {
namespace {

Renderer& shared_renderer() {
  static Renderer renderer(1);
  return renderer;
}

}  // namespace

Image Fixture::picture(const Camera& camera, int width, int height) const {
  Image image(width, height);
  shared_renderer().draw(scene, camera, image.canvas());
  return image;
}

Depths Fixture::depths(const Camera& camera, int width, int height) const {
  Depths result{width, height, std::vector<float>(static_cast<std::size_t>(width * height), -1)};
  shared_renderer().draw_depth(scene, camera, result.values, width);
  return result;
}

float Fixture::exact_light(const Pose& place) const {
  static LightDesk desk;
  static Beam beam;
  constexpr std::array<float, 16> kZeros{};
  const Probes probes{kZeros.data(), kZeros.data(), kZeros.data(), 16, place.position, {}, {}, place.z, 0, {}, 1};
  float sum = 0;
  for (Index light = 0; light < scene.state.lights.size(); ++light) {
    beam.trace(scene, light);
    Arrivals arrivals;
    arrivals.add(beam.shafts(), beam.obstacles());
    arrivals.sort();
    desk.for_tile.gather(scene, arrivals.in(place.cell), {place.position}, {place.z, place.z});
    shine(scene, desk.for_tile, probes, {}, desk.irradiance);
    sum += desk.irradiance.channels[0][0];
  }
  return sum;
}

void Fixture::run(Player& player, const Command& command, int ticks) const {
  for (int i = 0; i < ticks; ++i) tick(scene, level.movement, player, command);
}

bool Fixture::contains(const Pose& pose) const {
  const auto edges = level.world.edges_of(pose.cell);
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const Vec2 along = normalized(edges[(i + 1) % edges.size()].start - edges[i].start);
    if (!(cross(along, pose.position - edges[i].start) > -5e-3F)) return false;
  }
  const Heights heights = scene.heights_of(pose.cell);
  return pose.z >= heights.floor - 3e-3F * pose.scale && pose.z <= heights.ceiling;
}

double share_differing(const Image& a, const Image& b, int tolerance) {
  int count = 0;
  for (int y = 0; y < a.height(); ++y) {
    for (int x = 0; x < a.width(); ++x) {
      const auto differs = [&](unsigned shift) {
        return std::abs(static_cast<int>(a.at(x, y) >> shift & 255U) - static_cast<int>(b.at(x, y) >> shift & 255U)) >
               tolerance;
      };
      count += static_cast<int>(differs(0) || differs(8) || differs(16) || differs(24));
    }
  }
  return static_cast<double>(count) / (a.width() * a.height());
}

double share_matching(const Image& image, bool (*matches)(Colour)) {
  int count = 0;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) count += static_cast<int>(matches(colour_of(image.at(x, y))));
  }
  return static_cast<double>(count) / (image.width() * image.height());
}

}  // namespace liminal::test
