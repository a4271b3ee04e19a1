#include "game/lab/lab.hpp"

#include "cli/level_arguments.hpp"
#include "formats/io.hpp"
#include "formats/text.hpp"
#include "hosts/desktop/window.hpp"
#include "liminal/files.hpp"

namespace liminal::cli {
namespace {

constexpr double kFarthest = 1e6;

bool read_disc(const std::string& text, bool needs_radius, std::vector<lab::Disc>& discs) {
  const std::vector<double> numbers = parse_numbers(text);
  if (numbers.size() != 3 && (needs_radius || numbers.size() != 2)) return false;
  const auto radius = static_cast<float>(numbers.size() == 3 ? std::min(numbers[2], kFarthest) : 0);
  discs.push_back({{numbers[0], numbers[1]}, radius});
  return needs_radius ? radius > 0 : radius >= 0;
}

// An earlier file is never written over.
std::string save(const Plan& plan) {
  std::string name = std::filesystem::exists("lab.toml") ? unused_name("lab", ".toml").string() : "lab.toml";
  write_level(name, plan);
  return name;
}

class LightLab final : public Subcommand {
 public:
  void declare(Arguments& arguments) override {
    level_.declare(arguments, "an empty field");
    arguments.size(size_);
    arguments.custom(
        "--light", "X,Y[,R]", [this](const std::string& text) { return read_disc(text, false, lights_); },
        "Add a light: in pixels from the top left, or in metres with a LEVEL");
    arguments.custom(
        "--circle", "X,Y,R", [this](const std::string& text) { return read_disc(text, true, circles_); },
        "Add a circle that blocks light");
    arguments.number("--rays", options_.rays, 1, 100'000, "Draw that many single rays from each light");
    arguments.threads(options_.threads);
    arguments.output(output_, ".png", false);
  }

  int run() override {
    Plan plan = level_.is_given() ? given_level() : opening();
    LevelChoice::protect(plan, output_);
    options_.save = save;
    lab::Lab lab(std::move(plan), options_);
    if (output_.empty()) {
      run_window(lab, {size_.width, size_.height});
    } else {
      Image image(size_.width, size_.height);
      lab.draw_scene(image.canvas());
      write_png(output_, image);
    }
    return 0;
  }

 private:
  Plan opening() {
    lab::Opening opening(size_.width, size_.height, lights_, circles_);
    options_.shown = opening.shown;
    return std::move(opening.plan);
  }

  [[nodiscard]] Plan given_level() const {
    Plan plan = level_.read();
    print_warnings(plan.warnings);
    const Index zone = plan.start ? plan.start->zone : 0;
    for (const lab::Disc& light : lights_) {
      lab::add_light(plan, zone, light);
      plan.lights.back().place.where = "--light";
    }
    for (const lab::Disc& circle : circles_) {
      lab::add_circle(plan, zone, circle);
      plan.pillars.back().place.where = "--circle";
    }
    return plan;
  }

  LevelChoice level_;
  Size size_;
  std::vector<lab::Disc> lights_;
  std::vector<lab::Disc> circles_;
  lab::Options options_;
  std::string output_;
};

}  // namespace

Listing lab_command() { return {"lab", "Play with light and shadow from above", std::make_unique<LightLab>()}; }

}  // namespace liminal::cli
