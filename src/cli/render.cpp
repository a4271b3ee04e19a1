#include "cli/level_arguments.hpp"
#include "cli/view_arguments.hpp"
#include "liminal/files.hpp"
#include "liminal/renderer.hpp"

namespace liminal::cli {
namespace {

class Render final : public Subcommand {
 public:
  void declare(Arguments& arguments) override {
    level_.declare(arguments);
    arguments.output(output_, ".png");
    arguments.text("--depth", depth_output_, "Also write each pixel's depth in metres to this PFM file");
    start_.declare(arguments);
    arguments.number("--pitch", pitch_, -Camera::kSteepestPitch, Camera::kSteepestPitch, "Degrees to look up");
    view_.declare(arguments);
  }

  int run() override {
    const Plan plan = level_.read();
    for (const std::string& file : {output_, depth_output_}) LevelChoice::protect(plan, file);
    const Level level = compile_aloud(plan);
    Stage stage(level.world);
    const Camera camera = set_scene(level, stage.scene(), start_.pose_in(level), view_, pitch_);
    Renderer renderer(view_.threads);
    const auto [width, height] = view_.size;
    Image image(width, height);
    renderer.draw(stage.scene(), camera, image.canvas());
    write_png(output_, image);
    if (depth_output_.empty()) return 0;
    std::vector<float> depths(static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
    renderer.draw_depth(stage.scene(), camera, depths, width);
    write_pfm(depth_output_, depths, width);
    return 0;
  }

 private:
  LevelChoice level_;
  StartChoice start_;
  ViewChoice view_;
  float pitch_ = 0;
  std::string output_;
  std::string depth_output_;
};

}  // namespace

Listing render_command() { return {"render", "Draw one frame to a file, with no window", std::make_unique<Render>()}; }

}  // namespace liminal::cli
