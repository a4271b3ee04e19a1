// What a host tells the game, with no trace of which platform it came from.
#pragma once

#include <bitset>
#include <cstdint>
#include <string>

#include "liminal/geometry.hpp"

namespace liminal {

enum class Action : std::uint8_t {
  kForward,
  kBack,
  kLeft,  ///< steps aside, or turns in the classic scheme
  kRight,
  kTurnLeft,
  kTurnRight,
  kLookUp,
  kLookDown,
  kRun,
  kJump,
  kCrouch,
  kUse,
  kFlashlight,
  kOverhead,
  kHelp,
  kPixelSize,
  kFrameTimes,
  kScheme,
  kAddLight,
  kAddCircle,
  kAddWall,
  kAddMirror,
  kAddPortals,
  kGrab,
  kDelete,
  kColour,
  kBounce,
  kRays,
  kPause,
  kSave,
  kStepIn,
  kScreenshot,
  kMenu,
  kMenuUp,
  kMenuDown,
  kMenuLeft,
  kMenuRight,
  kChoose,
  kCancel,
  kCount,
};

enum class Device : std::uint8_t { kKeys, kPad, kTouch };

/// Everything since the last frame.
struct Input {
  using Actions = std::bitset<static_cast<std::size_t>(Action::kCount)>;

  Actions held;
  Actions pressed;  ///< even if already let go
  Vec2 mouse;       ///< counts moved, right and down
  bool mouse_captured = false;
  Vec2 pointer;                   ///< as shares of the picture's width and height, from the top left
  float wheel = 0;                ///< notches away from the user
  std::string dropped;            ///< the path of a file that was dropped on the window
  Vec2 walk;                      ///< a stick, right and forward, up to 1
  Vec2 look;                      ///< a stick, right and down
  std::string button;             ///< the name of a key or button that was pressed
  Device device = Device::kKeys;  ///< that was used last
  bool is_focused = true;

  [[nodiscard]] bool was_pressed(Action action) const { return pressed[static_cast<std::size_t>(action)]; }
  void toggle(Action action, bool& setting) const { setting = setting != was_pressed(action); }
  [[nodiscard]] bool is_down(Action action) const { return (held | pressed)[static_cast<std::size_t>(action)]; }
};

}  // namespace liminal
