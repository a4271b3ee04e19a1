#pragma once

#include "game/controls/settings.hpp"
#include "liminal/player.hpp"

namespace liminal {

/// Turns the input of frames into the commands of ticks.
class Steering {
 public:
  void add(const Input& input, const Settings& settings, float seconds);
  Command take(const Settings& settings);

  /// The player, turned by what no tick has had yet. The view shows that at once.
  [[nodiscard]] Player looking(Player player) const;

 private:
  Input::Actions held_;
  Input::Actions unsent_presses_;
  Vec2 stick_;
  Vec2 unsent_look_;  // degrees left and up
};

}  // namespace liminal
