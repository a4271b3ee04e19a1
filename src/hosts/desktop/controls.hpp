#pragma once

#include <SDL3/SDL.h>

#include <optional>

#include "game/input.hpp"

namespace liminal {

/// Turns SDL's events into the game's input, and handles those that concern the window itself.
class Controls {
 public:
  explicit Controls(SDL_Window* window) : window_(window) {}

  /// Nothing once the player has asked to quit.
  std::optional<Input> poll(bool may_capture_mouse);

 private:
  void read_mouse(const SDL_Event& event, Input& input);
  /// Returns whether to go on.
  bool press(const SDL_KeyboardEvent& key, Input& input);

  SDL_Window* window_;
  Vec2 pointer_;  // in the window's own units
  bool grabbing_ = false;
};

}  // namespace liminal
