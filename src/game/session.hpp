#pragma once

#include "game/app.hpp"
#include "game/hud.hpp"
#include "game/overhead.hpp"
#include "liminal/level.hpp"
#include "liminal/player.hpp"
#include "liminal/renderer.hpp"

namespace liminal {

struct Settings {
  static constexpr int kLargestPixel = 8;

  float fov = 90;
  int pixel_size = 1;  ///< on a screen 1080 pixels high; 1 is always the screen's own
  bool classic_keys = false;
  int threads = 0;
  bool flashlight = false;  ///< at the start

  /// How many of a screen's pixels one of ours covers each way. It grows with the screen, so the cost does not.
  [[nodiscard]] int magnification(int screen_height) const;
};

/// One walk through a level.
class Session final : public App {
 public:
  Session(const Level& level, const Pose& start, const Settings& settings);

  enum class Keep : std::uint8_t {
    kNothing,
    kPlace,       ///< if it is still in a room
    kEverything,  ///< doors and props too, which needs a level made from the same plan
  };

  /// Goes on in another level. A `stage` for it may be made beforehand. Returns the old one.
  std::unique_ptr<Stage> move_to(const Level& level, Keep keep, std::unique_ptr<Stage> stage = {});

  void advance(const Input& input, float seconds) override;
  void draw(const Canvas& canvas) override;
  [[nodiscard]] const std::string& title() const override { return level_->title; }
  [[nodiscard]] int magnification(int screen_height) const override { return settings_.magnification(screen_height); }
  [[nodiscard]] bool steers_by_mouse() const override { return true; }

  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] Camera camera();
  [[nodiscard]] Player& player() { return player_; }
  [[nodiscard]] Hud& hud() { return hud_; }

 private:
  [[nodiscard]] Player looking() const;
  void notice_exits();
  void apply_switches(const Input& input);
  Command take_command(const Input& input);

  const Level* level_;
  Settings settings_;
  std::unique_ptr<Stage> stage_;
  Player player_;
  Renderer renderer_;
  Overhead overhead_;
  Hud hud_;
  bool shows_overhead_ = false;
  bool has_found_exit_ = false;
  float unsimulated_ = 0;  // seconds
  Vec2 unsent_look_;       // degrees left and up. The view shows them at once, without waiting for a tick
  Input::Actions unsent_presses_;
};

}  // namespace liminal
