#include "support/fixture.hpp"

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
