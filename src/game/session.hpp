#pragma once

#include "game/controls/steering.hpp"
#include "game/hud.hpp"
#include "game/overhead.hpp"
#include "game/run/snapshot.hpp"
#include "game/sound/soundscape.hpp"
#include "liminal/renderer.hpp"

namespace liminal {

/// One walk through a level: a run, and how it is steered, seen and heard. The settings must outlive it.
class Session {
 public:
  Session(const Level& level, const Pose& start, Settings& settings, std::unique_ptr<Stage> stage = {});

  enum class Keep : std::uint8_t {
    kNothing,
    kPlace,       ///< if it is still in a room
    kEverything,  ///< which needs a level made from the same plan
  };

  /// Goes on in another level. A `stage` for it may be made beforehand. Returns the old run.
  Run move_to(const Level& level, Keep keep, std::unique_ptr<Stage> stage = {});
  /// Returns false, and changes nothing, if the snapshot is not of this level.
  bool resume(const Snapshot& snapshot);

  void advance(const Input& input, float seconds);
  /// Advances with recorded commands instead, and takes those that it uses off the front.
  void replay(std::span<const Command>& commands, float seconds);
  /// Lets time pass for the lights and the water alone, and the view wander a little.
  void drift(float seconds);

  /// The view, with no text on it.
  void draw_view(const Canvas& canvas, float exposure = 1);
  void draw(const Canvas& canvas, float exposure = 1);
  void mix(std::span<float> samples, float volume = 1);

  /// Starts a recording afresh, which `move_to` and `resume` also do. It ends by itself after `most_commands`.
  void record(std::size_t most_commands);
  [[nodiscard]] std::optional<Take> recording();

  [[nodiscard]] Camera camera();
  [[nodiscard]] Run& run() { return run_; }
  [[nodiscard]] Player& player() { return run_.player; }
  [[nodiscard]] Hud& hud() { return hud_; }

 private:
  Run replace_run(Run run);
  void pass_time(float seconds, auto next_command);
  void say(const Effect& effect);
  void apply_switches(const Input& input);
  void draw_captions(const Canvas& canvas) const;

  Settings& settings_;
  Run run_;
  Steering steering_;
  Soundscape soundscape_;
  Renderer renderer_;
  Overhead overhead_;
  Hud hud_;
  std::optional<Take> take_;
  std::size_t most_commands_ = 0;
  std::string words_;
  bool shows_overhead_ = false;
  Device device_ = Device::kKeys;
  bool is_unheard_ = true;  // no host has asked for its sound, so there may be no speakers
  float unsimulated_ = 0;   // seconds
  float drifted_ = 0;
  float sway_ = 0;  // how much of its full bob the head has
};

}  // namespace liminal
