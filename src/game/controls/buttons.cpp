#include "game/controls/buttons.hpp"

#include <utility>

namespace liminal {
namespace {

// A stick's position with the slack in its middle taken out.
Vec2 past_dead_zone(Vec2 stick) {
  constexpr float kDeadZone = 0.2F;
  const float size = length(stick);
  return size <= kDeadZone ? Vec2{} : stick * (std::min((size - kDeadZone) / (1 - kDeadZone), 1.0F) / size);
}

}  // namespace

void Buttons::set(const App& app, const std::string& button, bool is_down) {
  if (!is_down) return void(held_.erase(button));
  if (!held_.insert(button).second) return;
  input.device = button.starts_with("Pad ") ? Device::kPad : Device::kKeys;
  input.button = button;
  input.pressed |= app.bindings().actions_of(button);
}

void Buttons::repeat(const App& app, const std::string& button) {
  if (app.steers_by_mouse() || !std::ranges::contains(std::array{"Up", "Down", "Left", "Right"}, button)) return;
  held_.erase(button);
  set(app, button, true);
}

// Triggers are buttons, and in a menu so is the left stick.
void Buttons::move(const App& app, Axis axis, float value) {
  constexpr float kPressed = 0.55F;
  const float before = std::exchange(axes_[std::to_underlying(axis)], value);
  const auto as_button = [&](const char* button, float sign) {
    const bool is_down = value * sign > kPressed;
    if ((before * sign > kPressed) != is_down && (axis > Axis::kLeftY || !app.steers_by_mouse() || !is_down))
      set(app, button, is_down);
  };
  if (std::abs(value) > kPressed) input.device = Device::kPad;
  if (axis >= Axis::kLeftTrigger) as_button(axis == Axis::kLeftTrigger ? "Pad LT" : "Pad RT", 1);
  if (axis > Axis::kLeftY) return;
  as_button(axis == Axis::kLeftX ? "Pad Left" : "Pad Up", -1);
  as_button(axis == Axis::kLeftX ? "Pad Right" : "Pad Down", 1);
}

void Buttons::release(std::string_view prefix) {
  axes_ = {};
  std::erase_if(held_, [&](const std::string& button) { return button.starts_with(prefix); });
}

Input Buttons::take(const App& app) {
  for (const std::string& button : held_) input.held |= app.bindings().actions_of(button);
  input.walk = input.walk + past_dead_zone({axes_[0], -axes_[1]});
  input.look = past_dead_zone({axes_[2], axes_[3]});
  return std::exchange(input, {.pointer = input.pointer, .device = input.device, .is_focused = input.is_focused});
}

}  // namespace liminal
