#include "cli/level_arguments.hpp"

namespace liminal::cli {
namespace {

class Map final : public Subcommand {
 public:
  void declare(Arguments& arguments) override {
    level_.declare(arguments);
    arguments.output(output_, ".svg");
  }

  int run() override {
    const Plan plan = level_.read();
    LevelChoice::protect(plan, output_);
    write_map(output_, compile_aloud(plan, false));
    return 0;
  }

 private:
  LevelChoice level_;
  std::string output_;
};

}  // namespace

Listing map_command() { return {"map", "Draw a floor plan as SVG", std::make_unique<Map>()}; }

}  // namespace liminal::cli
