#include "hosts/desktop/controls.hpp"

#include <array>

namespace liminal {
namespace {

// By position, so that W, A, S and D are the same four keys on every layout.
constexpr auto kBindings = std::to_array<std::pair<SDL_Scancode, Action>>({
    {SDL_SCANCODE_W, Action::kForward},        {SDL_SCANCODE_UP, Action::kForward},
    {SDL_SCANCODE_S, Action::kBack},           {SDL_SCANCODE_DOWN, Action::kBack},
    {SDL_SCANCODE_A, Action::kLeft},           {SDL_SCANCODE_D, Action::kRight},
    {SDL_SCANCODE_LEFT, Action::kTurnLeft},    {SDL_SCANCODE_RIGHT, Action::kTurnRight},
    {SDL_SCANCODE_PAGEUP, Action::kLookUp},    {SDL_SCANCODE_PAGEDOWN, Action::kLookDown},
    {SDL_SCANCODE_LSHIFT, Action::kRun},       {SDL_SCANCODE_RSHIFT, Action::kRun},
    {SDL_SCANCODE_SPACE, Action::kJump},       {SDL_SCANCODE_C, Action::kCrouch},
    {SDL_SCANCODE_LCTRL, Action::kCrouch},     {SDL_SCANCODE_E, Action::kUse},
    {SDL_SCANCODE_F, Action::kFlashlight},     {SDL_SCANCODE_TAB, Action::kOverhead},
    {SDL_SCANCODE_F1, Action::kHelp},          {SDL_SCANCODE_F2, Action::kPixelSize},
    {SDL_SCANCODE_F3, Action::kFrameTimes},    {SDL_SCANCODE_F4, Action::kScheme},
    {SDL_SCANCODE_1, Action::kAddLight},       {SDL_SCANCODE_2, Action::kAddCircle},
    {SDL_SCANCODE_3, Action::kAddWall},        {SDL_SCANCODE_4, Action::kAddMirror},
    {SDL_SCANCODE_5, Action::kAddPortals},     {SDL_SCANCODE_DELETE, Action::kDelete},
    {SDL_SCANCODE_BACKSPACE, Action::kDelete}, {SDL_SCANCODE_C, Action::kColour},
    {SDL_SCANCODE_B, Action::kBounce},         {SDL_SCANCODE_R, Action::kRays},
    {SDL_SCANCODE_SPACE, Action::kPause},      {SDL_SCANCODE_S, Action::kSave},
    {SDL_SCANCODE_RETURN, Action::kStepIn},
});

}  // namespace

std::optional<Input> Controls::poll(bool may_capture_mouse) {
  Input input;
  if (!may_capture_mouse) SDL_SetWindowRelativeMouseMode(window_, false);
  for (SDL_Event event; SDL_PollEvent(&event);) {
    if (event.type == SDL_EVENT_QUIT) return std::nullopt;
    if (event.type == SDL_EVENT_KEY_DOWN && !event.key.repeat && !press(event.key, input)) return std::nullopt;
    if (event.type == SDL_EVENT_DROP_FILE) input.dropped = event.drop.data;
    read_mouse(event, input);
    if (event.type == SDL_EVENT_MOUSE_BUTTON_DOWN && may_capture_mouse) SDL_SetWindowRelativeMouseMode(window_, true);
    // A press or release acts where the pointer then was, so later moves wait for the next frame.
    if (!may_capture_mouse && (input.pressed.any() || event.type == SDL_EVENT_MOUSE_BUTTON_UP)) break;
  }
  int width = 1;
  int height = 1;
  SDL_GetWindowSize(window_, &width, &height);
  input.pointer = {pointer_.x / static_cast<float>(width), pointer_.y / static_cast<float>(height)};
  input.held.set(static_cast<std::size_t>(Action::kGrab), grabbing_);
  const bool* const keys = SDL_GetKeyboardState(nullptr);
  for (const auto& [key, action] : kBindings) {
    if (keys[key]) input.held.set(static_cast<std::size_t>(action));
  }
  input.mouse_captured = SDL_GetWindowRelativeMouseMode(window_);
  return input;
}

void Controls::read_mouse(const SDL_Event& event, Input& input) {
  if (event.type == SDL_EVENT_MOUSE_MOTION) {
    pointer_ = {event.motion.x, event.motion.y};
    if (SDL_GetWindowRelativeMouseMode(window_)) input.mouse = input.mouse + Vec2{event.motion.xrel, event.motion.yrel};
  } else if (event.type == SDL_EVENT_MOUSE_WHEEL) {
    input.wheel += event.wheel.y;
  } else if (event.type == SDL_EVENT_MOUSE_BUTTON_DOWN || event.type == SDL_EVENT_MOUSE_BUTTON_UP) {
    pointer_ = {event.button.x, event.button.y};
    const bool is_left = event.button.button == SDL_BUTTON_LEFT;
    if (is_left) grabbing_ = event.button.down;
    if (event.button.down && (is_left || event.button.button == SDL_BUTTON_RIGHT)) {
      input.pressed.set(static_cast<std::size_t>(is_left ? Action::kGrab : Action::kDelete));
    }
  }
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
