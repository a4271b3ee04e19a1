#include "cli/level_arguments.hpp"
#include "game/endless.hpp"
#include "game/workshop.hpp"
#include "hosts/desktop/window.hpp"

namespace liminal::cli {
namespace {

class Play final : public Subcommand {
 public:
  void declare(Arguments& arguments) override {
    level_.declare(arguments, "the gallery");
    start_.declare(arguments);
    view_.declare(arguments);
    arguments.number("--pixel-size", settings_.pixel_size, 1, Settings::kLargestPixel,
                     "Larger pixels, as they would be on a screen 1080 high");
    arguments.flag("--classic", settings_.classic_keys, "A and D turn instead of stepping aside");
    arguments.flag("--fullscreen", full_screen_, "Start in full screen");
  }

  int run() override {
    settings_.fov = view_.fov;
    settings_.threads = view_.threads;
    settings_.flashlight = view_.flashlight;
    const WindowOptions window{view_.size.width, view_.size.height, full_screen_};
    if (const auto choice = level_.generated(); choice && choice->first == "endless") {
      Endless endless(choice->second, settings_);
      run_window(endless, window);
      return 0;
    }
    const auto read_at = Workshop::Time::clock::now();
    const Plan plan = level_.read();
    Level level = compile_aloud(plan);
    const Pose start = start_.pose_in(level);
    const auto read = [this](const std::string& file) {
      ReadOptions options = level_.options();
      if (file != level_.file()) options.map.clear();
      return read_plan(file, options);
    };
    Workshop workshop(std::move(level), start, settings_, level_.file(), plan.files, read_at, read);
    run_window(workshop, window);
    return 0;
  }

 private:
  LevelChoice level_;
  StartChoice start_;
  ViewChoice view_;
  Settings settings_;
  bool full_screen_ = false;
};

}  // namespace

Listing play_command() {
  return {"play", "Walk a level in a window, and load it again whenever it is saved", std::make_unique<Play>()};
}

}  // namespace liminal::cli
