#pragma once

#include <span>

#include "game/controls/bindings.hpp"
#include "liminal/image.hpp"

namespace liminal {

inline constexpr int kSampleRate = 32'000;

/// In seconds. After a stall, or idling, the game does not race to catch up.
inline constexpr float kLongestFrame = 0.25F;

/// What a host runs: input in, pixels and samples out.
class App {
 public:
  virtual ~App() = default;

  virtual void advance(const Input& input, float seconds) = 0;
  virtual void draw(const Canvas& canvas) = 0;
  /// Adds its sound to pairs of left and right samples. A host with no speakers never calls it.
  virtual void mix(std::span<float> /*samples*/) {}
  /// Shows a short message from the host.
  virtual void announce(std::string_view text) = 0;

  [[nodiscard]] virtual const std::string& title() const = 0;
  [[nodiscard]] virtual const Bindings& bindings() const = 0;
  /// How many of the screen's pixels one of the canvas's should cover each way.
  [[nodiscard]] virtual int magnification(int screen_height) const = 0;
  /// Whether the mouse should be captured.
  [[nodiscard]] virtual bool steers_by_mouse() const = 0;
  /// Whether nothing will change until there is input.
  [[nodiscard]] virtual bool is_idle() const { return false; }
  [[nodiscard]] virtual bool is_done() const = 0;
};

}  // namespace liminal
