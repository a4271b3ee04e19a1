// How each chapter of the game is won.
#pragma once

#include "core/random.hpp"
#include "game/run/run.hpp"
#include "support/follower.hpp"

namespace liminal::test {

/// Plays a run with commands alone. It may look at anything, and each step does nothing if it cannot be done.
class Actor {
 public:
  /// `send` runs one tick.
  Actor(Run& run, std::function<void(const Command&)> send) : run_(run), send_(std::move(send)) {}

  /// Tries the chapter's steps over and over, from however things stand. Returns whether the level was left.
  bool win(const std::string& level);

  /// From that tick on, it forgets its plan and presses keys at random for a while.
  void misbehave(std::uint32_t from_tick, int ticks, std::uint32_t seed);

  bool go(const std::string& zone, Point at);
  /// Turns to a compass angle of the zone that the player is in.
  void face(float angle);
  void walk(float seconds, int forward = Command::kFullSpeed);
  /// Walks along a vector of the zone, without turning.
  void sidle(Vec2 way, float seconds);
  void wait(float seconds) { walk(seconds, 0); }
  void wait_for(const std::function<bool()>& holds, float most_seconds = 30);
  void use();
  void use_at(const std::string& zone, Point at, float angle);

  [[nodiscard]] int counter(const std::string& name) const;
  [[nodiscard]] Heights heights_of(const std::string& room) const;
  [[nodiscard]] Run& run() const { return run_; }

 private:
  bool act(const Command& command);

  Run& run_;
  std::function<void(const Command&)> send_;
  std::uint32_t mischief_from_ = 0;
  int mischief_left_ = 0;
  Random random_{0};
  bool is_lost_ = false;
};

}  // namespace liminal::test
