#pragma once

#include <set>

#include "game/app.hpp"

namespace liminal {

/// Gathers what a host is told of keys, buttons and a gamepad's axes into the input for a frame.
class Buttons {
 public:
  enum class Axis : std::uint8_t { kLeftX, kLeftY, kRightX, kRightY, kLeftTrigger, kRightTrigger, kCount };

  void set(const App& app, const std::string& button, bool is_down);
  /// A held key that repeats, which counts only in a menu.
  void repeat(const App& app, const std::string& button);
  /// From -1 to 1, right and down.
  void move(const App& app, Axis axis, float value);
  /// Lets go of everything whose name starts so.
  void release(std::string_view prefix = "");

  /// Ends the frame.
  Input take(const App& app);

  /// The host fills in the rest. The pointer, the device and the focus last from frame to frame.
  Input input;

 private:
  std::set<std::string> held_;
  std::array<float, static_cast<std::size_t>(Axis::kCount)> axes_{};
};

}  // namespace liminal
