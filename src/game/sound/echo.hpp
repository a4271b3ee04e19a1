#pragma once

#include <array>
#include <vector>

#include "liminal/geometry.hpp"

namespace liminal {

/// A room's reverberation: eight delay lines that feed each other.
class Echo {
 public:
  Echo();

  /// The seconds that it takes to fall by 60 dB.
  void set_length(float seconds);

  /// The left and right echo of one more sample.
  Vec2 next(float sample);

 private:
  struct Line {
    std::vector<float> samples;
    std::size_t at = 0;
    float feedback = 0;
    float dulled = 0;
  };

  std::array<Line, 8> lines_;
};

}  // namespace liminal
