#pragma once

#include <SDL3/SDL.h>

#include <vector>

#include "game/app.hpp"

namespace liminal {

/// Plays an app's sound. With no audio device it does nothing.
class Speakers {
 public:
  Speakers();
  ~Speakers();
  Speakers(const Speakers&) = delete;
  Speakers& operator=(const Speakers&) = delete;

  /// Tops up what is queued. Call it once in each frame, with how long the last one took.
  void feed(App& app, float seconds);

 private:
  SDL_AudioStream* stream_ = nullptr;
  std::vector<float> samples_;
  float longest_frame_ = 0;  // of late
};

}  // namespace liminal
