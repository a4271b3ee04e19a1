// Which keys and buttons do what. Hosts name them as SDL names scancodes, such as "Left Shift", with "Pad A",
// "Mouse 1" and "Touch Use" for buttons. A key's name is that of its place on a US keyboard, whatever is printed on it.
#pragma once

#include <array>
#include <string>

#include "game/controls/input.hpp"

namespace liminal {

struct Binding {
  Action action;
  std::string_view id;  ///< as it is stored
  std::string_view label;
  std::string key;
  std::string pad;
};

class Bindings {
 public:
  static constexpr std::size_t kCount = 10;

  Bindings();

  [[nodiscard]] Input::Actions actions_of(std::string_view button) const;
  /// What to show the player for an action that can be rebound.
  [[nodiscard]] std::string_view name_for(Action action, Device device) const;
  [[nodiscard]] const std::array<Binding, kCount>& all() const { return all_; }

  /// Whatever had the button before gets the action's old one. Returns false for a button that is kept for the menu.
  bool bind(Action action, const std::string& button);

 private:
  std::array<Binding, kCount> all_;
};

}  // namespace liminal
