#pragma once

#include "game/input.hpp"
#include "liminal/image.hpp"

namespace liminal {

/// What a host runs: input in, pixels out.
class App {
 public:
  virtual ~App() = default;

  virtual void advance(const Input& input, float seconds) = 0;
  virtual void draw(const Canvas& canvas) = 0;

  [[nodiscard]] virtual const std::string& title() const = 0;
  /// How many of the screen's pixels one of the canvas's should cover each way.
  [[nodiscard]] virtual int magnification(int screen_height) const = 0;
  /// Whether a click should capture the mouse.
  [[nodiscard]] virtual bool steers_by_mouse() const = 0;
};

}  // namespace liminal
