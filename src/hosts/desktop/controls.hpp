#pragma once

#include <SDL3/SDL.h>

#include <optional>
#include <set>

#include "game/app.hpp"

namespace liminal {

/// Turns SDL's events into the game's input, and handles those that concern the window itself.
class Controls {
 public:
  explicit Controls(SDL_Window* window) : window_(window) {}

  /// Nothing once the window has been closed.
  std::optional<Input> poll(const App& app);

 private:
  void read_key(const SDL_KeyboardEvent& key);
  void read_mouse(const SDL_Event& event);
  void read_pad(const SDL_Event& event);
  void read_axis(SDL_GamepadAxis axis, float value);
  void set(const std::string& button, bool is_down);

  SDL_Window* window_;
  const Bindings* bindings_ = nullptr;
  Input input_;
  std::set<std::string> held_;
  std::array<float, SDL_GAMEPAD_AXIS_COUNT> axes_{};
  Vec2 pointer_;  // in the window's own units
  bool is_on_pad_ = false;
  bool is_focused_ = true;
  bool steered_ = true;  // so that a level which opens at once waits for a click
};

}  // namespace liminal
