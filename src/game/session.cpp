#include "game/session.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "game/app.hpp"
#include "game/run/figures.hpp"

namespace liminal {
namespace {

constexpr float kOverheadBodyHeights = 14;
constexpr float kDeepestBob = 0.035F;
constexpr std::uint32_t kTicksPerHour = 3600 * kTicksPerSecond;

constexpr auto kFixedKeys = std::to_array<KeyHelp>({
    {"Mouse, arrows", "Look and turn"},
    {"F2", "Pixel size"},
    {"F3", "Frame times"},
    {"F4", "Left and right turn, or step"},
    {"F11", "Full screen"},
    {"F12", "Screenshot"},
    {"Esc", "Menu"},
});

}  // namespace

Session::Session(const Level& level, const Pose& start, Settings& settings, std::unique_ptr<Stage> stage)
    : settings_(settings), run_(level, start, std::move(stage)), soundscape_(level), renderer_(settings.threads) {
  run_.player.flashlight_on = settings.flashlight;
  words_.reserve(4096);
}

Run Session::replace_run(Run run) {
  std::swap(run, run_);
  soundscape_.enter(run_.level());
  if (take_) record(most_commands_);
  return run;
}

Run Session::move_to(const Level& level, Keep keep, std::unique_ptr<Stage> stage) {
  if (keep == Keep::kEverything) {
    if (std::optional<Run> same = restore(level, take_snapshot(run_), std::exchange(stage, nullptr)))
      return replace_run(std::move(*same));
  }
  const Level& old = run_.level();
  const auto carried_over = [&](Pose pose) -> std::optional<Pose> {
    const auto zone = std::ranges::find(level.zones, old.zones[old.zone_of(pose.cell)].name, &Zone::name);
    if (keep == Keep::kNothing || zone == level.zones.end()) return std::nullopt;
    return level.locate(static_cast<Index>(zone - level.zones.begin()), old.point_of(pose))
        .transform([&](const Pose& floor) {
          const float height = pose.z - run_.scene().heights_of(pose.cell).floor;
          return Pose{floor.cell, floor.position, floor.z + height, pose.ahead, pose.scale, pose.mirrored};
        });
  };
  const std::optional<Pose> feet = carried_over(run_.player.body.pose);
  const std::optional<Pose> last_eye = carried_over(run_.player.last_eye);
  Run run(level, level.start, std::move(stage));
  if (feet && last_eye) {
    run.player = run_.player;
    run.player.body.pose = *feet;
    run.player.last_eye = *last_eye;
    run.player.carrying = run.player.last_room = kNone;
  }
  run.player.flashlight_on = run_.player.flashlight_on;
  return replace_run(std::move(run));
}

bool Session::resume(const Snapshot& snapshot) {
  std::optional<Run> run = restore(run_.level(), snapshot);
  if (run) replace_run(std::move(*run));
  return run.has_value();
}

void Session::record(std::size_t most_commands) {
  take_ = {.start = take_snapshot(run_)};
  most_commands_ = most_commands;
}

std::optional<Take> Session::recording() {
  if (take_ && take_->commands.size() < most_commands_) take_->hash = run_.hash();
  return take_;
}

// Puts the player's own keys in place of such as "{use}".
void Session::say(const Effect& effect) {
  words_ = run_.level().texts[effect.other];
  const auto fill_in = [&](std::string_view id, std::string_view key) {
    const std::string field = '{' + std::string(id) + '}';
    for (std::size_t at = 0; (at = words_.find(field, at)) != std::string::npos; at += key.size())
      words_.replace(at, field.size(), key);
  };
  constexpr std::array kWalking{"{forward} {left} {back} {right}", "Left stick", "Drag on the left"};
  fill_in("walk", kWalking[std::to_underlying(device_)]);
  for (const Binding& binding : settings_.bindings.all())
    fill_in(binding.id, settings_.bindings.name_for(binding.action, device_));
  hud_.announce(words_, effect.seconds);
}

void Session::pass_time(float seconds, auto next_command) {
  unsimulated_ += std::min(seconds, kLongestFrame);
  while (unsimulated_ >= kTickSeconds) {
    unsimulated_ -= kTickSeconds;
    const std::optional<Command> command = next_command();
    if (!command) continue;
    run_.tick(*command);
    if (take_ && take_->commands.size() < most_commands_) {
      take_->commands.push_back(*command);
      if (take_->commands.size() == most_commands_) take_->hash = run_.hash();
    }
    soundscape_.follow(run_);
    const Body& body = run_.player.body;
    sway_ += ((body.grounded ? std::min(length(body.velocity) / run_.level().movement.speed, 1.0F) : 0) - sway_) / 8;
    for (const Effect& effect : run_.presented()) {
      if (effect.kind == Effect::Kind::kSay) say(effect);
    }
  }
}

void Session::advance(const Input& input, float seconds) {
  device_ = input.device;
  const bool is_steering = input.mouse_captured || device_ != Device::kKeys || settings_.classic_keys;
  hud_.advance(input, seconds, is_steering ? "" : "Click to look around. F1 lists the keys.");
  apply_switches(input);
  steering_.add(input, settings_, std::min(seconds, kLongestFrame));
  pass_time(seconds, [&] { return steering_.take(settings_); });
}

void Session::replay(std::span<const Command>& commands, float seconds) {
  hud_.advance({}, seconds, "");
  pass_time(seconds, [&] {
    return commands.empty() ? std::nullopt : std::optional(std::exchange(commands, commands.subspan(1)).front());
  });
}

void Session::drift(float seconds) { drifted_ = std::fmod(drifted_ + seconds, 3600.0F); }

void Session::apply_switches(const Input& input) {
  input.toggle(Action::kOverhead, shows_overhead_);
  if (input.was_pressed(Action::kScheme)) {
    settings_.classic_keys = !settings_.classic_keys;
    hud_.announce(settings_.classic_keys ? "Left and right turn" : "Left and right step aside");
  }
  if (input.was_pressed(Action::kPixelSize)) {
    settings_.pixel_size = settings_.pixel_size >= 6 ? 1 : settings_.pixel_size / 2 * 2 + 2;
    hud_.announce(settings_.pixel_size == 1 ? "Full resolution" : "Large pixels");
  }
}

Camera Session::camera() {
  Player player = steering_.looking(run_.player);
  player.yaw += 5 * direction(9 * drifted_).y;
  const float share = unsimulated_ / kTickSeconds;
  Camera camera = camera_of(run_.scene(), player, share);
  camera.fov = settings_.fov;
  camera.seconds = static_cast<float>(player.ticks % kTicksPerHour) * kTickSeconds + unsimulated_ + drifted_;
  const float dip =
      (1 + direction(360 * soundscape_.strides(share)).x) / 2 * sway_ * static_cast<float>(settings_.head_bob) / 100;
  camera.eye.z -= dip * std::min(kDeepestBob, player.eye_height / 2) * camera.eye.scale;
  return camera;
}

void Session::draw_view(const Canvas& canvas, float exposure) {
  Player player = steering_.looking(run_.player);
  player.ticks += static_cast<std::uint32_t>(drifted_ * kTicksPerSecond);
  arrange(run_.scene(), player, unsimulated_ / kTickSeconds, !settings_.flicker);
  if (shows_overhead_)
    return overhead_.draw(run_.scene(), camera(), canvas, kOverheadBodyHeights * run_.level().movement.height);
  // A level with no lights is a plain one or a Doom map, whose pale walls are not meant to glow.
  const bool is_lit = run_.level().world.is_lit();
  renderer_.draw(
      run_.scene(), camera(), canvas,
      {settings_.bloom && is_lit, settings_.grain && is_lit, static_cast<float>(settings_.brightness) / 10, exposure});
}

void Session::draw(const Canvas& canvas, float exposure) {
  const auto began = std::chrono::steady_clock::now();
  draw_view(canvas, exposure);
  if (has_something_to_use(run_.scene(), run_.player))
    draw_prompt(canvas, settings_.bindings.name_for(Action::kUse, device_));
  if (settings_.captions || settings_.volume == 0 || is_unheard_) draw_captions(canvas);
  std::array<KeyHelp, Bindings::kCount + kFixedKeys.size()> keys;
  const auto help_for = [&](const Binding& binding) {
    return KeyHelp{settings_.bindings.name_for(binding.action, device_), binding.label};
  };
  std::ranges::copy(kFixedKeys, std::ranges::transform(settings_.bindings.all(), keys.begin(), help_for).out);
  hud_.draw(canvas, keys, std::chrono::duration<float>(std::chrono::steady_clock::now() - began).count());
}

void Session::draw_captions(const Canvas& canvas) const {
  constexpr int kMostLines = 4;
  constexpr float kFaintest = 0.004F;
  const Vec2 facing = direction(steering_.looking(run_.player).yaw);
  const auto voices = soundscape_.voices();
  for (int line = 0; const Voice& voice : voices) {
    const Index caption = voice.tone.caption;
    const auto is_louder_twin = [&](const Voice& other) {
      return other.tone.caption == caption && std::pair(other.loudness(), &other) > std::pair(voice.loudness(), &voice);
    };
    if (caption == kNone || voice.loudness() < kFaintest || std::ranges::any_of(voices, is_louder_twin) ||
        line == kMostLines)
      continue;
    draw_sound_caption(canvas, line++,
                       caption == kFootsteps ? std::string_view("footsteps") : run_.level().texts[caption],
                       voice.direction(facing), voice.loudness());
  }
}

void Session::mix(std::span<float> samples, float volume) {
  is_unheard_ = false;
  const float set = static_cast<float>(settings_.volume) / 100;
  soundscape_.mix(samples, direction(steering_.looking(run_.player).yaw), 2 * set * set * volume);
}

}  // namespace liminal
