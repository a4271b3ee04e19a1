// What can be heard. Every sound is synthesised, so a level only names it.
#pragma once

#include <array>
#include <string_view>

#include "liminal/basics.hpp"

namespace liminal {

/// Those before `kDrip` go on without end.
enum class Sound : std::uint8_t {
  kHum,
  kDrone,
  kWind,
  kWater,
  kMotor,
  kClock,
  kPhone,
  kMusicBox,
  kDrip,
  kChime,
  kBell,
  kKnock,
  kClick,
  kThud,
  kCreak,
  kCarpet,  ///< this and the rest are footsteps
  kWood,
  kTile,
  kStone,
  kGravel,
  kSplash,
};

inline constexpr auto kSoundNames = std::to_array<std::string_view>(
    {"hum",   "drone", "wind", "water", "motor",  "clock", "phone", "music_box", "drip",   "chime", "bell",
     "knock", "click", "thud", "creak", "carpet", "wood",  "tile",  "stone",     "gravel", "splash"});

constexpr bool is_endless(Sound sound) { return sound < Sound::kDrip; }

/// A sound, and how it is played.
struct Tone {
  Sound sound = Sound::kHum;
  float volume = 1;
  float pitch = 1;
  float reach = 20;       ///< the length of way, in the listener's metres, at which it has faded to nothing
  Index caption = kNone;  ///< a text
};

/// A source of sound that is part of a level.
struct Emitter {
  Tone tone;
  Pose pose;                ///< with no cell, it is heard everywhere
  std::uint32_t every = 0;  ///< ticks between playings, for a sound that ends
  Index light = kNone;      ///< that it is the hum of
  bool sounding = true;     ///< at the start
};

}  // namespace liminal
