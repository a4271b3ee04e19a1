#pragma once

#include <memory>
#include <span>

#include "liminal/camera.hpp"
#include "liminal/image.hpp"

namespace liminal {

/// What is done to a finished picture. By default, nothing.
struct Film {
  bool bloom = false;
  bool grain = false;
  float brightness = 0;  ///< from -1 to 1: it moves the middle tones, and leaves black and white alone
  float exposure = 1;    ///< from 0, which is black, to 1

  friend constexpr bool operator==(const Film&, const Film&) = default;
};

/// Draws first-person views on the CPU. It owns its threads and working memory, so a frame allocates nothing
/// unless it is the first with water, or with bloom at its size.
class Renderer {
 public:
  /// The most pixels that a picture may have either way.
  static constexpr int kLargestSide = 16384;

  /// With `threads` zero, it uses every core. The picture is the same for any number.
  explicit Renderer(int threads = 0);
  ~Renderer();
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;

  /// Writes every pixel of the canvas.
  void draw(const Scene& scene, const Camera& camera, const Canvas& canvas, const Film& film = {});

  /// Writes each pixel's distance along the view axis, in the viewer's metres, in rows from the top. Sky is infinite.
  void draw_depth(const Scene& scene, const Camera& camera, std::span<float> depths, int width);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace liminal
