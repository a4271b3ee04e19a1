// The real program in a real window, on an X server of the test's own.
#pragma once

#include <functional>

#include "liminal/image.hpp"
#include "support/system.hpp"

namespace liminal::test {

class Desktop {
 public:
  static constexpr int kWidth = 640;
  static constexpr int kHeight = 360;

  static bool is_available();

  /// Starts `liminal ARGUMENTS` in the folder, with a window that fills the screen. With speakers, its sound goes to
  /// sound.raw.
  Desktop(const Scratch& folder, const std::string& arguments, bool has_speakers = false);
  ~Desktop();
  Desktop(const Desktop&) = delete;
  Desktop& operator=(const Desktop&) = delete;

  /// Runs xdotool. `%1` is the window.
  void send(const std::string& commands) const;

  /// Waits up to a minute for the screen to satisfy `wanted`.
  [[nodiscard]] bool shows(const std::function<bool(const Image&)>& wanted) const;
  [[nodiscard]] Image screen() const;

  /// Waits for the program to end, and returns its exit code and anything it printed.
  [[nodiscard]] std::string ending() const;

 private:
  const Scratch& folder_;
};

}  // namespace liminal::test
