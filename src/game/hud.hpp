#pragma once

#include <array>
#include <span>
#include <string>

#include "game/controls/input.hpp"
#include "liminal/image.hpp"

namespace liminal {

struct KeyHelp {
  std::string_view key;
  std::string_view meaning;
};

/// The text laid over the view: a heading, notices, hints, captions, the list of keys and frame times.
class Hud {
 public:
  Hud();

  /// `hint` shows whenever there is nothing else to say, and must outlive the frame.
  void advance(const Input& input, float seconds, std::string_view hint);
  /// With no `seconds`, for as long as it takes to read.
  void announce(std::string_view text, float seconds = 0);
  void introduce(std::string_view heading);
  void draw(const Canvas& canvas, std::span<const KeyHelp> keys, float seconds_drawing);

 private:
  void draw_frame_times(const Canvas& canvas, float size) const;

  bool shows_help_ = false;
  bool shows_frame_times_ = false;
  std::string_view hint_;
  std::string notice_;
  float notice_left_ = 0;
  std::string heading_;
  float heading_age_ = 0;
  float frame_seconds_ = 1.0F / 60;  // smoothed
  std::array<float, 120> drawing_seconds_{};
  std::size_t frames_ = 0;
};

/// Shows a message across the top of the canvas, on as many lines as it needs.
void draw_complaint(const Canvas& canvas, std::string_view text);

/// Shows what to press, just below the middle.
void draw_prompt(const Canvas& canvas, std::string_view key);

/// Shows what a sound is and where it comes from, x being right and y ahead. Lines count down from the top.
void draw_sound_caption(const Canvas& canvas, int line, std::string_view text, Vec2 from, float loudness);

/// Shows a thin bar, filled from 0 to 1.
void draw_progress(const Canvas& canvas, float share);

/// Shows lines of text in the middle of the canvas.
void draw_epilogue(const Canvas& canvas, std::string_view text, float opacity);

}  // namespace liminal
