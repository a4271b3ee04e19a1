#pragma once

#include <string>

#include "game/session.hpp"

namespace liminal {

struct WindowOptions {
  std::string title;
  int width = 1280;
  int height = 720;
  bool full_screen = false;
};

/// Runs the session in a window until that is closed. Throws `InputError` if there is no display.
void run_window(Session& session, const WindowOptions& options);

}  // namespace liminal
