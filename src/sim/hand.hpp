// What the player's hand would find.
#pragma once

#include "liminal/player.hpp"

namespace liminal {

struct Touch {
  Subject subject;
  Index trigger = kNone;

  [[nodiscard]] bool is_something() const { return subject.index != kNone || trigger != kNone; }
};

/// What is in reach and can be used: the nearest prop, or else the first face or shut door that is straight ahead.
Touch touch(const Scene& scene, const Player& player);

}  // namespace liminal
