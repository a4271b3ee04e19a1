#pragma once

#include "game/app.hpp"

namespace liminal {

struct WindowOptions {
  int width = 1280;
  int height = 720;
  bool full_screen = false;
};

/// Runs the app in a window until that is closed. Throws `InputError` if there is no display.
void run_window(App& app, const WindowOptions& options);

}  // namespace liminal
