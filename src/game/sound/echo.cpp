#include "game/sound/echo.hpp"

#include "game/app.hpp"

namespace liminal {

Echo::Echo() {
  // Primes, so that the repeats never line up.
  constexpr std::array<std::size_t, 8> kLengths{541, 727, 967, 1201, 1531, 1847, 2267, 2741};
  for (std::size_t i = 0; i < lines_.size(); ++i) lines_[i].samples.resize(kLengths[i]);
}

void Echo::set_length(float seconds) {
  for (Line& line : lines_)
    line.feedback = std::pow(1e-3F, static_cast<float>(line.samples.size()) / (seconds * kSampleRate));
}

Vec2 Echo::next(float sample) {
  constexpr float kBrightness = 0.6F;
  constexpr float kAboveDenormal = 1e-15F;
  Vec2 heard;
  float sum = 0;
  for (std::size_t i = 0; i < lines_.size(); ++i) {
    Line& line = lines_[i];
    line.dulled += (line.samples[line.at] * line.feedback - line.dulled) * kBrightness;
    sum += line.dulled;
    (i % 2 == 0 ? heard.x : heard.y) += i % 4 < 2 ? line.dulled : -line.dulled;
  }
  // A Householder reflection, which shares the sound out among the lines and neither adds nor loses any.
  for (std::size_t i = 0; i < lines_.size(); ++i) {
    Line& line = lines_[i];
    line.samples[line.at] = line.dulled - sum / 4 + (i % 3 == 0 ? -sample : sample) + kAboveDenormal;
    if (++line.at == line.samples.size()) line.at = 0;
  }
  return heard;
}

}  // namespace liminal
