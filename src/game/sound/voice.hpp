#pragma once

#include <optional>
#include <span>

#include "game/sound/hearing.hpp"

namespace liminal {

/// One sound that is playing.
struct Voice {
  Tone tone;
  Pose source;                  ///< with no cell, it is at the listener
  std::optional<Arriving> way;  ///< none if it cannot be heard
  Index key = kNone;            ///< its emitter or motion
  float strength = 1;           ///< such as the level of the light that hums
  int ticks_left = 0;           ///< by the game's clock, so that captions need no speakers
  double position = 0;          ///< in its clip

  /// From 0 to about its volume.
  [[nodiscard]] float loudness() const;
  /// Where it seems to be for a listener who faces along `facing`: x to the right and y ahead.
  [[nodiscard]] Vec2 direction(Vec2 facing) const;

  /// Adds to pairs of left and right samples, and to what is to echo.
  void mix(Vec2 facing, std::span<float> samples, std::span<float> echoing);

  // These follow the listener smoothly, since a jump would click.
  Vec2 gains;
  float send = 0;
  float dulled = 0;
};

}  // namespace liminal
