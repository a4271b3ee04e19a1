#pragma once

#include <span>

#include "liminal/sound.hpp"

namespace liminal {

/// A sound's samples, at `kSampleRate` and as loud as it is from close by. Those that are endless join up.
/// The first call synthesises them all.
std::span<const float> clip_of(Sound sound);

}  // namespace liminal
