#include "game/session.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

namespace liminal {
namespace {

constexpr float kDegreesPerMouseCount = 0.12F;
constexpr float kKeyTurnRate = 130;        // degrees a second
constexpr float kLongestFrame = 0.25F;     // seconds; after a stall the game does not race to catch up
constexpr float kWildestMouseMove = 1500;  // counts in one frame; more is a glitch from capturing the pointer
constexpr float kOverheadBodyHeights = 14;

constexpr auto kKeys = std::to_array<KeyHelp>({
    {"W A S D", "walk"},
    {"Mouse, arrows", "look and turn"},
    {"Shift", "run"},
    {"Space", "jump"},
    {"C, Ctrl", "crouch"},
    {"E", "use, pick up, put down"},
    {"F", "flashlight"},
    {"Tab", "view from above"},
    {"F2", "pixel size"},
    {"F3", "frame times"},
    {"F4", "A and D turn or step"},
    {"F11", "full screen"},
    {"Esc", "free the mouse, then quit"},
});

float axis(const Input& input, Action more, Action less) {
  return static_cast<float>(input.is_down(more)) - static_cast<float>(input.is_down(less));
}

std::int16_t take_whole_units(float& degrees) {
  const float units = std::clamp(std::trunc(degrees / Command::kDegreesPerUnit), -32767.0F, 32767.0F);
  degrees -= units * Command::kDegreesPerUnit;
  return static_cast<std::int16_t>(units);
}

}  // namespace

int Settings::magnification(int screen_height) const {
  return pixel_size == 1 ? 1 : std::max(2, (pixel_size * screen_height + 540) / 1080);
}

Session::Session(const Level& level, const Pose& start, const Settings& settings)
    : level_(&level),
      settings_(settings),
      stage_(std::make_unique<Stage>(level.world)),
      player_(spawn_player(stage_->scene(), level.movement, start)),
      renderer_(settings.threads),
      hud_(kKeys) {
  player_.flashlight_on = settings.flashlight;
}

std::unique_ptr<Stage> Session::move_to(const Level& level, Keep keep, std::unique_ptr<Stage> stage) {
  const auto carried_over = [&](Pose pose) -> std::optional<Pose> {
    const auto zone = std::ranges::find(level.zones, level_->zones[level_->zone_of(pose.cell)].name, &Zone::name);
    if (keep == Keep::kNothing || zone == level.zones.end()) return std::nullopt;
    return level.locate(static_cast<Index>(zone - level.zones.begin()), level_->point_of(pose))
        .transform([&](const Pose& floor) {
          const float height = pose.z - stage_->scene().heights_of(pose.cell).floor;
          return Pose{floor.cell, floor.position, floor.z + height, pose.ahead, pose.scale, pose.mirrored};
        });
  };
  const std::optional<Pose> feet = carried_over(player_.body.pose);
  const std::optional<Pose> last_eye = carried_over(player_.last_eye);
  level_ = &level;
  stage = std::exchange(stage_, stage ? std::move(stage) : std::make_unique<Stage>(level.world));
  if (keep == Keep::kEverything) {
    const State old = stage->scene().state;
    const State now = stage_->scene().state;
    std::ranges::copy(old.heights, now.heights.begin());
    std::ranges::copy(old.progress, now.progress.begin());
    std::ranges::copy(old.portals, now.portals.begin());
    std::ranges::copy(old.props, now.props.begin());
  }
  if (feet && last_eye) {
    player_.body.pose = *feet;
    player_.last_eye = *last_eye;
    if (keep == Keep::kPlace) player_.carrying = kNone;
  } else {
    const bool flashlight_on = player_.flashlight_on;
    player_ = spawn_player(stage_->scene(), level.movement, level.start);
    player_.flashlight_on = flashlight_on;
    has_found_exit_ = false;
  }
  return stage;
}

void Session::notice_exits() {
  const Pose& feet = player_.body.pose;
  const bool is_at_exit = std::ranges::any_of(level_->exits, [&](const Pose& exit) {
    return level_->zone_of(exit.cell) == level_->zone_of(feet.cell) && length(feet.local_point(exit.position)) < 0.8F;
  });
  if (is_at_exit && !std::exchange(has_found_exit_, true)) hud_.announce("You have found the way out.", 6);
}

void Session::advance(const Input& input, float seconds) {
  const bool is_steering = input.mouse_captured || settings_.classic_keys;
  hud_.advance(input, seconds, is_steering ? "" : "Click to look around. F1 lists the keys.");
  seconds = std::min(seconds, kLongestFrame);
  apply_switches(input);

  const float classic_turn = settings_.classic_keys ? axis(input, Action::kLeft, Action::kRight) : 0;
  const Vec2 keys{std::clamp(axis(input, Action::kTurnLeft, Action::kTurnRight) + classic_turn, -1.0F, 1.0F),
                  axis(input, Action::kLookUp, Action::kLookDown) / 2};
  unsent_look_ = unsent_look_ + keys * (kKeyTurnRate * seconds);
  if (length(input.mouse) < kWildestMouseMove) unsent_look_ = unsent_look_ - input.mouse * kDegreesPerMouseCount;

  unsent_presses_ |= input.pressed;
  unsimulated_ += seconds;
  while (unsimulated_ >= kTickSeconds) {
    unsimulated_ -= kTickSeconds;
    tick(stage_->scene(), level_->movement, player_, take_command({input.held, std::exchange(unsent_presses_, {})}));
  }
  notice_exits();
}

void Session::apply_switches(const Input& input) {
  input.toggle(Action::kOverhead, shows_overhead_);
  if (input.was_pressed(Action::kScheme)) {
    settings_.classic_keys = !settings_.classic_keys;
    hud_.announce(settings_.classic_keys ? "A and D turn" : "A and D step aside");
  }
  if (input.was_pressed(Action::kPixelSize)) {
    settings_.pixel_size = settings_.pixel_size >= 6 ? 1 : settings_.pixel_size / 2 * 2 + 2;
    hud_.announce(settings_.pixel_size == 1 ? "Full resolution" : "Large pixels");
  }
}

Command Session::take_command(const Input& input) {
  const float sideways = settings_.classic_keys ? 0 : axis(input, Action::kRight, Action::kLeft);
  return {.forward = static_cast<std::int8_t>(axis(input, Action::kForward, Action::kBack) * Command::kFullSpeed),
          .right = static_cast<std::int8_t>(sideways * Command::kFullSpeed),
          .turn_left = take_whole_units(unsent_look_.x),
          .look_up = take_whole_units(unsent_look_.y),
          .run = input.is_down(Action::kRun),
          .jump = input.is_down(Action::kJump),
          .crouch = input.is_down(Action::kCrouch),
          .use = input.is_down(Action::kUse),
          .switch_flashlight = input.was_pressed(Action::kFlashlight)};
}

Player Session::looking() const {
  Player player = player_;
  player.yaw += unsent_look_.x;
  player.pitch = std::clamp(player.pitch + unsent_look_.y, -Camera::kSteepestPitch, Camera::kSteepestPitch);
  return player;
}

Camera Session::camera() {
  Camera camera = camera_of(stage_->scene(), looking(), unsimulated_ / kTickSeconds);
  camera.fov = settings_.fov;
  return camera;
}

void Session::draw(const Canvas& canvas) {
  const auto began = std::chrono::steady_clock::now();
  arrange(stage_->scene(), looking(), unsimulated_ / kTickSeconds);
  if (shows_overhead_) {
    overhead_.draw(stage_->scene(), camera(), canvas, kOverheadBodyHeights * level_->movement.height);
  } else {
    renderer_.draw(stage_->scene(), camera(), canvas);
  }
  hud_.draw(canvas, std::chrono::duration<float>(std::chrono::steady_clock::now() - began).count());
}

}  // namespace liminal
