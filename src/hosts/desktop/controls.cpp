#include "hosts/desktop/controls.hpp"

#include <array>

namespace liminal {
namespace {

// By position, so that W, A, S and D are the same four keys on every layout.
constexpr auto kBindings = std::to_array<std::pair<SDL_Scancode, Action>>({
    {SDL_SCANCODE_W, Action::kForward},     {SDL_SCANCODE_UP, Action::kForward},
    {SDL_SCANCODE_S, Action::kBack},        {SDL_SCANCODE_DOWN, Action::kBack},
    {SDL_SCANCODE_A, Action::kLeft},        {SDL_SCANCODE_D, Action::kRight},
    {SDL_SCANCODE_LEFT, Action::kTurnLeft}, {SDL_SCANCODE_RIGHT, Action::kTurnRight},
    {SDL_SCANCODE_PAGEUP, Action::kLookUp}, {SDL_SCANCODE_PAGEDOWN, Action::kLookDown},
    {SDL_SCANCODE_LSHIFT, Action::kRun},    {SDL_SCANCODE_RSHIFT, Action::kRun},
    {SDL_SCANCODE_SPACE, Action::kJump},    {SDL_SCANCODE_C, Action::kCrouch},
    {SDL_SCANCODE_LCTRL, Action::kCrouch},  {SDL_SCANCODE_E, Action::kUse},
    {SDL_SCANCODE_F, Action::kFlashlight},  {SDL_SCANCODE_TAB, Action::kOverhead},
    {SDL_SCANCODE_F1, Action::kHelp},       {SDL_SCANCODE_F2, Action::kPixelSize},
    {SDL_SCANCODE_F3, Action::kFrameTimes}, {SDL_SCANCODE_F4, Action::kScheme},
});

}  // namespace

std::optional<Input> Controls::poll() {
  Input input;
  for (SDL_Event event; SDL_PollEvent(&event);) {
    if (event.type == SDL_EVENT_QUIT) return std::nullopt;
    if (event.type == SDL_EVENT_KEY_DOWN && !event.key.repeat && !press(event.key, input)) return std::nullopt;
    if (event.type == SDL_EVENT_MOUSE_BUTTON_DOWN) SDL_SetWindowRelativeMouseMode(window_, true);
    if (event.type == SDL_EVENT_MOUSE_MOTION && SDL_GetWindowRelativeMouseMode(window_)) {
      input.mouse = input.mouse + Vec2{event.motion.xrel, event.motion.yrel};
    }
  }
  const bool* const keys = SDL_GetKeyboardState(nullptr);
  for (const auto& [key, action] : kBindings) {
    if (keys[key]) input.held.set(static_cast<std::size_t>(action));
  }
  input.mouse_captured = SDL_GetWindowRelativeMouseMode(window_);
  return input;
}

bool Controls::press(const SDL_KeyboardEvent& key, Input& input) {
  const bool with_alt = (key.mod & SDL_KMOD_ALT) != 0;
  if (key.scancode == SDL_SCANCODE_ESCAPE) {
    if (!SDL_GetWindowRelativeMouseMode(window_)) return false;
    SDL_SetWindowRelativeMouseMode(window_, false);
  }
  if (key.scancode == SDL_SCANCODE_F11 || (key.scancode == SDL_SCANCODE_RETURN && with_alt)) {
    SDL_SetWindowFullscreen(window_, (SDL_GetWindowFlags(window_) & SDL_WINDOW_FULLSCREEN) == 0);
  }
  for (const auto& [bound, action] : kBindings) {
    if (bound == key.scancode && !with_alt) input.pressed.set(static_cast<std::size_t>(action));
  }
  return true;
}

}  // namespace liminal
