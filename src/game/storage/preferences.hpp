#pragma once

#include <functional>

#include "game/storage/keeper.hpp"

namespace liminal {

/// The settings in use. What was overridden for this run alone is not stored, unless the player changes it.
class Preferences {
 public:
  Preferences(Keeper& keeper, const std::function<void(Settings&)>& override_for_run)
      : keeper_(keeper), stored_(keeper.load_settings()), overridden_(stored_) {
    if (override_for_run) override_for_run(overridden_);
    settings = overridden_;
  }

  void keep() {
    Settings lasting = settings;
    for (const Dial& dial : dials()) {
      if (dial.get(settings) == dial.get(overridden_)) dial.set(lasting, dial.get(stored_));
    }
    if (to_text(lasting) == to_text(stored_)) return;
    keeper_.keep(stored_ = lasting);
    overridden_ = settings;
  }

  Settings settings;

 private:
  Keeper& keeper_;
  Settings stored_;
  Settings overridden_;
};

}  // namespace liminal
