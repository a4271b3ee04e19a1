#include "game/controls/steering.hpp"

#include <algorithm>
#include <utility>

namespace liminal {
namespace {

constexpr float kDegreesPerMouseCount = 0.12F;
constexpr float kKeyTurnRate = 130;  // degrees a second
constexpr float kStickTurnRate = 190;
constexpr float kWildestMouseMove = 1500;  // counts in one frame; more is a glitch from capturing the pointer

float axis(const Input& input, Action more, Action less) {
  return static_cast<float>(input.is_down(more)) - static_cast<float>(input.is_down(less));
}

std::int16_t take_whole_units(float& degrees) {
  const float units = std::clamp(std::trunc(degrees / Command::kDegreesPerUnit), -32767.0F, 32767.0F);
  degrees -= units * Command::kDegreesPerUnit;
  return static_cast<std::int16_t>(units);
}

}  // namespace

void Steering::add(const Input& input, const Settings& settings, float seconds) {
  const float classic_turn = settings.classic_keys ? axis(input, Action::kLeft, Action::kRight) : 0;
  const Vec2 keys{std::clamp(axis(input, Action::kTurnLeft, Action::kTurnRight) + classic_turn, -1.0F, 1.0F),
                  axis(input, Action::kLookUp, Action::kLookDown) / 2};
  // A stick's square gives fine aim near its middle.
  Vec2 aim = Vec2{input.look.x, input.look.y / 2} * (length(input.look) * kStickTurnRate * seconds);
  if (length(input.mouse) < kWildestMouseMove) aim = aim + input.mouse * kDegreesPerMouseCount;
  if (settings.inverted) aim.y = -aim.y;
  unsent_look_ =
      unsent_look_ + keys * (kKeyTurnRate * seconds) - aim * (static_cast<float>(settings.sensitivity) / 100);
  held_ = input.held;
  unsent_presses_ |= input.pressed;
  stick_ = input.walk;
}

Command Steering::take(const Settings& settings) {
  const Input input{held_, std::exchange(unsent_presses_, {})};
  const float sideways = settings.classic_keys ? 0 : axis(input, Action::kRight, Action::kLeft);
  const auto speed = [](float share) {
    return static_cast<std::int8_t>(std::clamp(share, -1.0F, 1.0F) * Command::kFullSpeed);
  };
  return {.forward = speed(axis(input, Action::kForward, Action::kBack) + stick_.y),
          .right = speed(sideways + stick_.x),
          .turn_left = take_whole_units(unsent_look_.x),
          .look_up = take_whole_units(unsent_look_.y),
          .run = input.is_down(Action::kRun),
          .jump = input.is_down(Action::kJump),
          .crouch = input.is_down(Action::kCrouch),
          .use = input.is_down(Action::kUse),
          .switch_flashlight = input.was_pressed(Action::kFlashlight)};
}

Player Steering::looking(Player player) const {
  player.yaw += unsent_look_.x;
  player.pitch = std::clamp(player.pitch + unsent_look_.y, -Camera::kSteepestPitch, Camera::kSteepestPitch);
  return player;
}

}  // namespace liminal
