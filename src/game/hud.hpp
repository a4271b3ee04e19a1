#pragma once

#include <array>
#include <string_view>

#include "liminal/image.hpp"

namespace liminal {

/// The text laid over the view: hints, the list of keys and frame times.
class Hud {
 public:
  void advance(float seconds, bool is_steering);
  /// Shows a line for a moment. The text must outlive it.
  void announce(std::string_view text);
  void draw(const Canvas& canvas, float seconds_drawing);

  bool shows_help = false;
  bool shows_frame_times = false;

 private:
  void draw_frame_times(const Canvas& canvas, float size) const;

  std::string_view notice_;
  float notice_left_ = 0;
  bool is_steering_ = false;
  float frame_seconds_ = 1.0F / 60;  // smoothed
  std::array<float, 120> drawing_seconds_{};
  std::size_t frames_ = 0;
};

}  // namespace liminal
