#pragma once

#include <SDL3/SDL.h>

#include <optional>

#include "game/controls/buttons.hpp"

namespace liminal {

/// Turns SDL's events into the game's input, and handles those that concern the window itself.
class Controls {
 public:
  explicit Controls(SDL_Window* window) : window_(window) {}

  /// Nothing once the window has been closed.
  std::optional<Input> poll(const App& app);

 private:
  void read_key(const App& app, const SDL_KeyboardEvent& key);
  void read_mouse(const App& app, const SDL_Event& event);
  void read_pad(const App& app, const SDL_Event& event);

  SDL_Window* window_;
  Buttons buttons_;
  bool steered_ = true;  // so that a level which opens at once waits for a click
};

}  // namespace liminal
