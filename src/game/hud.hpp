#pragma once

#include <array>
#include <span>
#include <string>

#include "game/input.hpp"
#include "liminal/image.hpp"

namespace liminal {

struct KeyHelp {
  std::string_view key;
  std::string_view meaning;
};

/// The text laid over the view: hints, the list of keys and frame times.
class Hud {
 public:
  explicit Hud(std::span<const KeyHelp> keys);

  /// `hint` shows whenever there is nothing else to say, and must outlive the frame.
  void advance(const Input& input, float seconds, std::string_view hint);
  void announce(std::string_view text, float seconds = 1.5F);
  void draw(const Canvas& canvas, float seconds_drawing);

 private:
  void draw_frame_times(const Canvas& canvas, float size) const;

  std::span<const KeyHelp> keys_;
  bool shows_help_ = false;
  bool shows_frame_times_ = false;
  std::string_view hint_;
  std::string notice_;
  float notice_left_ = 0;
  float frame_seconds_ = 1.0F / 60;  // smoothed
  std::array<float, 120> drawing_seconds_{};
  std::size_t frames_ = 0;
};

/// Shows a message across the top of the canvas, on as many lines as it needs.
void draw_complaint(const Canvas& canvas, std::string_view text);

}  // namespace liminal
