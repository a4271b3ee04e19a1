#include "cli/level_arguments.hpp"

namespace liminal::cli {
namespace {

class Convert final : public Subcommand {
 public:
  void declare(Arguments& arguments) override {
    level_.declare(arguments);
    arguments.output(output_, ".toml");
  }

  int run() override {
    const Plan plan = level_.read();
    LevelChoice::protect(plan, output_);
    // So that a mistake is reported against the file that it was made in.
    compile_aloud(plan, false);
    write_fresh_level(output_, plan);
    return 0;
  }

 private:
  LevelChoice level_;
  std::string output_;
};

}  // namespace

Listing convert_command() { return {"convert", "Write a level in our own format", std::make_unique<Convert>()}; }

}  // namespace liminal::cli
