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
  Input& input = buttons_.input;
  const bool steers = app.steers_by_mouse();
  if (std::exchange(steered_, steers) != steers) SDL_SetWindowRelativeMouseMode(window_, steers);
  for (SDL_Event event; SDL_PollEvent(&event);) {
    if (event.type == SDL_EVENT_QUIT) return std::nullopt;
    if (event.type == SDL_EVENT_KEY_DOWN || event.type == SDL_EVENT_KEY_UP) read_key(app, event.key);
    if (event.type == SDL_EVENT_DROP_FILE) input.dropped = event.drop.data;
    if (event.type == SDL_EVENT_WINDOW_FOCUS_GAINED || event.type == SDL_EVENT_WINDOW_FOCUS_LOST)
      input.is_focused = event.type == SDL_EVENT_WINDOW_FOCUS_GAINED;
    read_mouse(app, event);
    read_pad(app, event);
    if (event.type == SDL_EVENT_MOUSE_BUTTON_DOWN && steers) SDL_SetWindowRelativeMouseMode(window_, true);
    // A press or release acts where the pointer or the menu then was, so what follows waits for the next frame.
    if (input.was_pressed(Action::kMenu) ||
        (!steers && (!input.button.empty() || event.type == SDL_EVENT_MOUSE_BUTTON_UP)))
      break;
  }
  input.mouse_captured = SDL_GetWindowRelativeMouseMode(window_);
  return buttons_.take(app);
}

void Controls::read_key(const App& app, const SDL_KeyboardEvent& key) {
  const bool with_alt = (key.mod & SDL_KMOD_ALT) != 0;
  if (key.down && (key.scancode == SDL_SCANCODE_F11 || (key.scancode == SDL_SCANCODE_RETURN && with_alt))) {
    if (!key.repeat) SDL_SetWindowFullscreen(window_, (SDL_GetWindowFlags(window_) & SDL_WINDOW_FULLSCREEN) == 0);
  } else if (key.repeat) {
    buttons_.repeat(app, SDL_GetScancodeName(key.scancode));
  } else if (!key.down || !with_alt || key.scancode != SDL_SCANCODE_TAB) {  // Alt and Tab is for the desktop
    buttons_.set(app, SDL_GetScancodeName(key.scancode), key.down);
  }
}

void Controls::read_mouse(const App& app, const SDL_Event& event) {
  Input& input = buttons_.input;
  const auto point_at = [&](float x, float y) {
    int width = 1;
    int height = 1;
    SDL_GetWindowSize(window_, &width, &height);
    input.pointer = {x / static_cast<float>(width), y / static_cast<float>(height)};
  };
  if (event.type == SDL_EVENT_MOUSE_MOTION) {
    point_at(event.motion.x, event.motion.y);
    if (SDL_GetWindowRelativeMouseMode(window_)) input.mouse = input.mouse + Vec2{event.motion.xrel, event.motion.yrel};
  } else if (event.type == SDL_EVENT_MOUSE_WHEEL) {
    input.wheel += event.wheel.y;
  } else if (event.type == SDL_EVENT_MOUSE_BUTTON_DOWN || event.type == SDL_EVENT_MOUSE_BUTTON_UP) {
    point_at(event.button.x, event.button.y);
    buttons_.set(app, "Mouse " + std::to_string(event.button.button), event.button.down);
  }
}

void Controls::read_pad(const App& app, const SDL_Event& event) {
  static_assert(std::to_underlying(Buttons::Axis::kCount) == SDL_GAMEPAD_AXIS_COUNT);
  if (event.type == SDL_EVENT_GAMEPAD_ADDED) {
    SDL_OpenGamepad(event.gdevice.which);
  } else if (event.type == SDL_EVENT_GAMEPAD_REMOVED) {
    SDL_CloseGamepad(SDL_GetGamepadFromID(event.gdevice.which));
    buttons_.release("Pad ");
  } else if (event.type == SDL_EVENT_GAMEPAD_AXIS_MOTION && event.gaxis.axis < SDL_GAMEPAD_AXIS_COUNT) {
    buttons_.move(app, static_cast<Buttons::Axis>(event.gaxis.axis),
                  static_cast<float>(event.gaxis.value) / SDL_JOYSTICK_AXIS_MAX);
  } else if ((event.type == SDL_EVENT_GAMEPAD_BUTTON_DOWN || event.type == SDL_EVENT_GAMEPAD_BUTTON_UP) &&
             event.gbutton.button < kPadButtons.size()) {
    buttons_.set(app, kPadButtons[event.gbutton.button], event.gbutton.down);
  }
}

}  // namespace liminal
