#pragma once

#include <span>
#include <variant>

#include "game/controls/bindings.hpp"

namespace liminal {

struct Settings {
  static constexpr int kLargestPixel = 8;

  float fov = 90;
  int pixel_size = 1;  ///< on a screen 1080 pixels high; 1 is always the screen's own
  bool classic_keys = false;
  int threads = 0;          ///< not stored
  bool flashlight = false;  ///< at the start; not stored
  int sensitivity = 100;    ///< per cent, like the next two
  int head_bob = 50;
  int volume = 80;
  int brightness = 0;
  bool inverted = false;
  bool flicker = true;
  bool grain = true;
  bool bloom = true;
  bool captions = false;
  Bindings bindings;

  /// How many of a screen's pixels one of ours covers each way. It grows with the screen, so the cost does not.
  [[nodiscard]] int magnification(int screen_height) const;
};

/// One setting that lasts, as the menu shows it and the file keeps it.
struct Dial {
  std::string_view id;
  std::string_view label;
  std::variant<float Settings::*, int Settings::*, bool Settings::*> field;
  float least = 0;
  float most = 1;
  float step = 1;
  std::string_view unit;

  [[nodiscard]] bool is_switch() const { return std::holds_alternative<bool Settings::*>(field); }
  [[nodiscard]] float get(const Settings& settings) const;
  /// Holds it within its range.
  void set(Settings& settings, float value) const;
};

std::span<const Dial> dials();

}  // namespace liminal
