// The light lab: a level from above, to be changed with the mouse.
#pragma once

#include <functional>

#include "game/app.hpp"
#include "game/lab/edits.hpp"
#include "game/lab/field.hpp"
#include "game/venue.hpp"

namespace liminal::lab {

/// The lab's own scene, for a picture of that many pixels. The discs are in pixels from the top left. With none, a
/// circle bounces beside a light.
struct Opening {
  static constexpr double kWidth = 16;  ///< metres

  Opening(int width, int height, std::vector<Disc> lights, std::vector<Disc> circles);

  Plan plan;
  Zone::Box shown;
};

struct Options {
  static constexpr int kUsualRays = 500;

  std::optional<Zone::Box> shown;  ///< of the first zone; by default, the whole level
  int rays = 0;                    ///< with none, it starts with exact shadows
  int threads = 0;
  std::function<std::string(const Plan&)> save;  ///< returns the name of the file
};

class Lab final : public App {
 public:
  /// Throws `InputError` if the plan cannot be built.
  Lab(Plan plan, Options options);

  void advance(const Input& input, float seconds) override;
  void draw(const Canvas& canvas) override;
  void mix(std::span<float> samples) override;
  void announce(std::string_view text) override { (visit_ ? visit_->session().hud() : hud_).announce(text); }
  [[nodiscard]] const Bindings& bindings() const override { return settings_.bindings; }
  [[nodiscard]] bool is_done() const override { return is_done_; }
  [[nodiscard]] const std::string& title() const override { return plan_.title; }
  [[nodiscard]] int magnification(int screen_height) const override;
  [[nodiscard]] bool steers_by_mouse() const override { return visit_ != nullptr; }

  /// The picture with no text on it.
  void draw_scene(const Canvas& canvas);
  [[nodiscard]] const Plan& plan() const { return plan_; }

 private:
  struct Built {
    explicit Built(const Plan& plan) : level(compile(plan, {.surfaces = false})) {}

    Level level;
    Stage stage{level.world};
    Spread spread{level};
  };
  struct Grip {
    std::optional<Handle> handle;  ///< with none, the sheet itself is held
    Vec2 pointer;                  ///< on the sheet, when it was taken
    Point anchor;
  };

  [[nodiscard]] Viewport viewport() const;
  [[nodiscard]] Plan::Place place_at(Vec2 on_sheet) const;
  [[nodiscard]] std::optional<Handle> handle_at(Vec2 on_sheet) const;
  void follow_pointer(const Input& input, Vec2 pointer);
  void apply_keys(const Input& input, Vec2 pointer);
  void step_in(Plan::Place place);
  /// Makes a change to the plan, unless that leaves one that cannot be built.
  void edit(const std::function<void()>& change);

  Plan plan_;
  Options options_;
  std::unique_ptr<Built> built_;
  Settings settings_;
  std::unique_ptr<Venue> visit_;
  Field field_;
  Hud hud_;
  Zone::Box shown_;
  Vec2 canvas_size_{1280, 720};
  std::optional<Grip> grip_;
  bool shows_rays_;
  bool is_done_ = false;
  bool paused_ = false;
  bool has_been_used_ = false;
  double ticks_ = 0;
};

}  // namespace liminal::lab
