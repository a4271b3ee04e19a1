#pragma once

#include <vector>

#include "core/beam.hpp"
#include "liminal/camera.hpp"
#include "liminal/image.hpp"

namespace liminal {

/// Draws what the eye sees from above, with the rooms beyond each portal laid where they seem to be.
class Overhead {
 public:
  /// `metres` is how much of the viewer's world the canvas's height takes in.
  void draw(const Scene& scene, const Camera& camera, const Canvas& canvas, float metres);

 private:
  static constexpr int kRays = 4096;

  std::vector<Wedge> memory_ = std::vector<Wedge>(std::size_t{3} * kRays);
};

}  // namespace liminal
