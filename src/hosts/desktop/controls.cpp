#include "hosts/desktop/controls.hpp"

#include <utility>

namespace liminal {
namespace {

// In the order of SDL_GamepadButton. The names are an Xbox pad's, for the same places on any other.
constexpr auto kPadButtons =
    std::to_array<const char*>({"Pad A", "Pad B", "Pad X", "Pad Y", "Pad Back", "Pad Guide", "Pad Start", "Pad LS",
                                "Pad RS", "Pad LB", "Pad RB", "Pad Up", "Pad Down", "Pad Left", "Pad Right"});

}  // namespace

std::optional<Input> Controls::poll(const App& app) {
  input_ = {};
  bindings_ = &app.bindings();
  const bool steers = app.steers_by_mouse();
  if (std::exchange(steered_, steers) != steers) SDL_SetWindowRelativeMouseMode(window_, steers);
  for (SDL_Event event; SDL_PollEvent(&event);) {
    if (event.type == SDL_EVENT_QUIT) return std::nullopt;
    if (event.type == SDL_EVENT_KEY_DOWN || event.type == SDL_EVENT_KEY_UP) read_key(event.key);
    if (event.type == SDL_EVENT_DROP_FILE) input_.dropped = event.drop.data;
    if (event.type == SDL_EVENT_WINDOW_FOCUS_GAINED || event.type == SDL_EVENT_WINDOW_FOCUS_LOST)
      is_focused_ = event.type == SDL_EVENT_WINDOW_FOCUS_GAINED;
    read_mouse(event);
    read_pad(event);
    if (event.type == SDL_EVENT_MOUSE_BUTTON_DOWN && steers) SDL_SetWindowRelativeMouseMode(window_, true);
    // A press or release acts where the pointer or the menu then was, so what follows waits for the next frame.
    if (input_.was_pressed(Action::kMenu) ||
        (!steers && (!input_.button.empty() || event.type == SDL_EVENT_MOUSE_BUTTON_UP)))
      break;
  }
  int width = 1;
  int height = 1;
  SDL_GetWindowSize(window_, &width, &height);
  input_.pointer = {pointer_.x / static_cast<float>(width), pointer_.y / static_cast<float>(height)};
  for (const std::string& button : held_) input_.held |= bindings_->actions_of(button);
  input_.walk = past_dead_zone({axes_[SDL_GAMEPAD_AXIS_LEFTX], -axes_[SDL_GAMEPAD_AXIS_LEFTY]});
  input_.look = past_dead_zone({axes_[SDL_GAMEPAD_AXIS_RIGHTX], axes_[SDL_GAMEPAD_AXIS_RIGHTY]});
  input_.mouse_captured = SDL_GetWindowRelativeMouseMode(window_);
  input_.from_pad = is_on_pad_;
  input_.is_focused = is_focused_;
  return input_;
}

void Controls::set(const std::string& button, bool is_down) {
  if (!is_down) return void(held_.erase(button));
  if (!held_.insert(button).second) return;
  is_on_pad_ = button.starts_with("Pad ");
  input_.button = button;
  input_.pressed |= bindings_->actions_of(button);
}

void Controls::read_key(const SDL_KeyboardEvent& key) {
  const bool with_alt = (key.mod & SDL_KMOD_ALT) != 0;
  if (key.down && (key.scancode == SDL_SCANCODE_F11 || (key.scancode == SDL_SCANCODE_RETURN && with_alt))) {
    if (!key.repeat) SDL_SetWindowFullscreen(window_, (SDL_GetWindowFlags(window_) & SDL_WINDOW_FULLSCREEN) == 0);
    return;
  }
  const std::string name = SDL_GetScancodeName(key.scancode);
  const bool is_arrow = key.scancode >= SDL_SCANCODE_RIGHT && key.scancode <= SDL_SCANCODE_UP;
  if (key.repeat && is_arrow && !steered_) held_.erase(name);
  // Alt and Tab is for the desktop.
  if (!key.down || !with_alt || key.scancode != SDL_SCANCODE_TAB) set(name, key.down);
}

void Controls::read_mouse(const SDL_Event& event) {
  if (event.type == SDL_EVENT_MOUSE_MOTION) {
    pointer_ = {event.motion.x, event.motion.y};
    if (SDL_GetWindowRelativeMouseMode(window_))
      input_.mouse = input_.mouse + Vec2{event.motion.xrel, event.motion.yrel};
  } else if (event.type == SDL_EVENT_MOUSE_WHEEL) {
    input_.wheel += event.wheel.y;
  } else if (event.type == SDL_EVENT_MOUSE_BUTTON_DOWN || event.type == SDL_EVENT_MOUSE_BUTTON_UP) {
    pointer_ = {event.button.x, event.button.y};
    set("Mouse " + std::to_string(event.button.button), event.button.down);
  }
}

void Controls::read_pad(const SDL_Event& event) {
  if (event.type == SDL_EVENT_GAMEPAD_ADDED) {
    SDL_OpenGamepad(event.gdevice.which);
  } else if (event.type == SDL_EVENT_GAMEPAD_REMOVED) {
    SDL_CloseGamepad(SDL_GetGamepadFromID(event.gdevice.which));
    axes_ = {};
    std::erase_if(held_, [](const std::string& button) { return button.starts_with("Pad "); });
  } else if (event.type == SDL_EVENT_GAMEPAD_AXIS_MOTION && event.gaxis.axis < axes_.size()) {
    read_axis(static_cast<SDL_GamepadAxis>(event.gaxis.axis),
              static_cast<float>(event.gaxis.value) / SDL_JOYSTICK_AXIS_MAX);
  } else if ((event.type == SDL_EVENT_GAMEPAD_BUTTON_DOWN || event.type == SDL_EVENT_GAMEPAD_BUTTON_UP) &&
             event.gbutton.button < kPadButtons.size()) {
    set(kPadButtons[event.gbutton.button], event.gbutton.down);
  }
}

// Triggers are buttons, and in a menu so is the left stick.
void Controls::read_axis(SDL_GamepadAxis axis, float value) {
  constexpr float kPressed = 0.55F;
  const float before = std::exchange(axes_[axis], value);
  const auto as_button = [&](const char* button, float sign) {
    if ((before * sign > kPressed) != (value * sign > kPressed) &&
        (axis > SDL_GAMEPAD_AXIS_LEFTY || !steered_ || before * sign > kPressed))
      set(button, value * sign > kPressed);
  };
  is_on_pad_ |= std::abs(value) > kPressed;
  if (axis >= SDL_GAMEPAD_AXIS_LEFT_TRIGGER) as_button(axis == SDL_GAMEPAD_AXIS_LEFT_TRIGGER ? "Pad LT" : "Pad RT", 1);
  if (axis > SDL_GAMEPAD_AXIS_LEFTY) return;
  as_button(axis == SDL_GAMEPAD_AXIS_LEFTX ? "Pad Left" : "Pad Up", -1);
  as_button(axis == SDL_GAMEPAD_AXIS_LEFTX ? "Pad Right" : "Pad Down", 1);
}

}  // namespace liminal
