#pragma once

#include <map>
#include <memory>

#include "core/random.hpp"
#include "game/run/run.hpp"
#include "game/sound/echo.hpp"
#include "game/sound/voice.hpp"

namespace liminal {

/// Decides what can be heard in a run, and mixes it. It changes nothing in the run.
class Soundscape {
 public:
  explicit Soundscape(const Level& level);

  /// Goes on in another level, without a break in the sound.
  void enter(const Level& level);

  /// Call after each tick.
  void follow(const Run& run);

  /// Adds to pairs of left and right samples, for a listener who faces along a vector of the body's frame.
  void mix(std::span<float> samples, Vec2 facing, float volume);

  [[nodiscard]] std::span<const Voice> voices() const { return voices_; }
  /// The seconds that an echo lasts here.
  [[nodiscard]] float echo_length() const { return echo_length_; }
  /// Footsteps so far, with the part of the next, `share` of the way through the latest tick.
  [[nodiscard]] float strides(float share) const { return strides_ - last_stride_ * (1 - share); }

 private:
  void survey(const Run& run);
  void survey_far(const Run& run);
  [[nodiscard]] std::optional<Arriving> way_from(const Pose& source, Index key = kNone) const;
  void offer(const Run& run, Index emitter);
  void sustain(Index key, const Tone& tone, const Pose& source, float strength);
  void play(const Tone& tone, const Pose& source = {}, Index key = kNone);
  Voice* find_room(const Voice& voice);
  void follow_feet(const Run& run);
  void measure_room(const Run& run);

  std::unique_ptr<Hearing> hearing_;
  // What carries far through winding ways is found by a longer search, a little in each tick.
  std::unique_ptr<Hearing> far_hearing_;
  std::map<Index, std::optional<Arriving>> far_ways_;  // by emitter
  std::vector<std::pair<Index, Index>> emitters_;      // the cell and number of each, in order
  std::vector<Pose> motion_places_;
  float reach_ = 0;
  std::vector<Voice> voices_;
  Echo echo_;
  float echo_length_ = 0.3F;
  float strides_ = 0;
  float last_stride_ = 0;  // what the latest tick added
  Player before_;
  int ticks_to_survey_ = 0;
  Random random_{1};
};

}  // namespace liminal
