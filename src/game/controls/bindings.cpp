#include "game/controls/bindings.hpp"

#include <algorithm>
#include <utility>

namespace liminal {
namespace {

using Fixed = std::pair<std::string_view, Action>;
using enum Action;

// These give way to any binding that takes their key.
constexpr auto kSpareKeys = std::to_array<Fixed>({
    {"Up", kForward},
    {"Down", kBack},
    {"Left", kTurnLeft},
    {"Right", kTurnRight},
    {"PageUp", kLookUp},
    {"PageDown", kLookDown},
    {"Right Shift", kRun},
    {"Left Ctrl", kCrouch},
});

constexpr auto kReservedKeys = std::to_array<Fixed>({
    {"Escape", kMenu},
    {"Pad Start", kMenu},
    {"F1", kHelp},
    {"F2", kPixelSize},
    {"F3", kFrameTimes},
    {"F4", kScheme},
    {"F12", kScreenshot},
});

constexpr auto kTouchButtons = std::to_array<Fixed>(
    {{"Touch Use", kUse}, {"Touch Jump", kJump}, {"Touch Duck", kCrouch}, {"Touch Light", kFlashlight}});

// Menus and the lab are never on at the same time as walking, so they may share its keys.
constexpr auto kOtherKeys = std::to_array<Fixed>({
    {"Up", kMenuUp},         {"W", kMenuUp},
    {"Pad Up", kMenuUp},     {"Down", kMenuDown},
    {"S", kMenuDown},        {"Pad Down", kMenuDown},
    {"Left", kMenuLeft},     {"A", kMenuLeft},
    {"Pad Left", kMenuLeft}, {"Right", kMenuRight},
    {"D", kMenuRight},       {"Pad Right", kMenuRight},
    {"Return", kChoose},     {"Keypad Enter", kChoose},
    {"Space", kChoose},      {"E", kChoose},
    {"Pad A", kChoose},      {"Pad B", kCancel},
    {"Mouse 1", kGrab},      {"Mouse 3", kDelete},
    {"Delete", kDelete},     {"Backspace", kDelete},
    {"1", kAddLight},        {"2", kAddCircle},
    {"3", kAddWall},         {"4", kAddMirror},
    {"5", kAddPortals},      {"C", kColour},
    {"B", kBounce},          {"R", kRays},
    {"Space", kPause},       {"S", kSave},
    {"Return", kStepIn},
});

}  // namespace

Bindings::Bindings()
    : all_{{{kForward, "forward", "Forward", "W", ""},
            {kBack, "back", "Back", "S", ""},
            {kLeft, "left", "Left", "A", ""},
            {kRight, "right", "Right", "D", ""},
            {kRun, "run", "Run", "Left Shift", "Pad LT"},
            {kJump, "jump", "Jump", "Space", "Pad A"},
            {kCrouch, "crouch", "Crouch", "C", "Pad B"},
            {kUse, "use", "Use, take, put down", "E", "Pad X"},
            {kFlashlight, "flashlight", "Flashlight", "F", "Pad Y"},
            {kOverhead, "overhead", "View from above", "Tab", "Pad Back"}}} {}

Input::Actions Bindings::actions_of(std::string_view button) const {
  Input::Actions actions;
  const auto take = [&](const auto& table) {
    for (const auto& [name, action] : table) {
      if (name == button) actions.set(std::to_underlying(action));
    }
  };
  for (const Binding& binding : all_) {
    if (!button.empty() && (binding.key == button || binding.pad == button))
      actions.set(std::to_underlying(binding.action));
  }
  if (actions.none()) take(kSpareKeys);
  take(kTouchButtons);
  take(kReservedKeys);
  take(kOtherKeys);
  return actions;
}

std::string_view Bindings::name_for(Action action, Device device) const {
  const Binding& binding = *std::ranges::find(all_, action, &Binding::action);
  const auto* const touch = std::ranges::find(kTouchButtons, action, &Fixed::second);
  if (device == Device::kTouch && touch != kTouchButtons.end()) return touch->first.substr(touch->first.find(' ') + 1);
  return device == Device::kPad && !binding.pad.empty() ? binding.pad : binding.key;
}

bool Bindings::bind(Action action, const std::string& button) {
  if (button.empty() || button == "F11" || button.starts_with("Touch ") ||
      std::ranges::contains(kReservedKeys, button, &Fixed::first))
    return false;
  const auto slot = button.starts_with("Pad ") ? &Binding::pad : &Binding::key;
  std::string& own = (*std::ranges::find(all_, action, &Binding::action)).*slot;
  for (Binding& other : all_) {
    if (other.*slot == button) other.*slot = own;
  }
  own = button;
  return true;
}

}  // namespace liminal
