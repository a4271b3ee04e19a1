#include <algorithm>
#include <chrono>

#include "cli/level_arguments.hpp"
#include "cli/timings.hpp"
#include "cli/view_arguments.hpp"
#include "formats/poses.hpp"
#include "liminal/renderer.hpp"

namespace liminal::cli {
namespace {

constexpr std::size_t kWarmUpFrames = 16;
constexpr int kPosesPerTurn = 64;

class Bench final : public Subcommand {
 public:
  void declare(Arguments& arguments) override {
    level_.declare(arguments);
    arguments.text("--poses", poses_file_, "A CSV file of x,y,angle rows (default: one turn at the start)");
    view_.declare(arguments);
    arguments.flag("--json", as_json_, "Print one JSON object");
  }

  int run() override {
    const Level level = level_.load();
    const std::vector<Pose> poses = poses_in(level);
    Stage stage(level.world);
    Renderer renderer(view_.threads);
    Image frame(view_.size.width, view_.size.height);
    std::uint32_t ticks = 0;
    const auto time_frame = [&](const Pose& pose) {
      const auto began = std::chrono::steady_clock::now();
      renderer.draw(stage.scene(), set_scene(level, stage.scene(), pose, view_, 0, ++ticks), frame.canvas());
      return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began).count();
    };
    for (std::size_t i = 0; i < kWarmUpFrames; ++i) time_frame(poses.front());
    std::vector<double> times(poses.size());
    std::ranges::transform(poses, times.begin(), time_frame);
    print_figures(figures_of(times), as_json_);
    return 0;
  }

 private:
  [[nodiscard]] std::vector<Pose> poses_in(const Level& level) const {
    std::vector<Pose> poses;
    if (poses_file_.empty()) {
      for (int i = 0; i < kPosesPerTurn; ++i)
        poses.push_back(level.start.facing(direction(90 + 360.0F * static_cast<float>(i) / kPosesPerTurn)));
      return poses;
    }
    for (Plan::Place place : read_poses(poses_file_)) {
      place.zone = level.zone_of(level.start.cell);
      poses.push_back(level.require(place, "this pose"));
    }
    return poses;
  }

  LevelChoice level_;
  ViewChoice view_;
  std::string poses_file_;
  bool as_json_ = false;
};

}  // namespace

Listing bench_command() { return {"bench", "Time frames, with no window", std::make_unique<Bench>()}; }

}  // namespace liminal::cli
