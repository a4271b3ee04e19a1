#include "cli/level_arguments.hpp"
#include "formats/text.hpp"
#include "liminal/files.hpp"

namespace liminal::cli {
namespace {

class Generate final : public Subcommand {
 public:
  void declare(Arguments& arguments) override {
    const auto read_kind = [this](const std::string& text) {
      kind_ = lower_case(text);
      return kind_ == "voronoi" || kind_ == "backrooms";
    };
    arguments.custom("KIND", "voronoi|backrooms", read_kind, "Caverns or offices", true);
    arguments.output(output_, ".toml");
    arguments.custom(
        "--seed", "0..4294967295", [this](const std::string& text) { return read_seed(text, options_.seed); },
        "Default 1");
    declare_generating(arguments, options_);
  }

  int run() override {
    write_fresh_level(output_, generate_plan(kind_, options_));
    return 0;
  }

 private:
  std::string kind_;
  std::string output_;
  GenerateOptions options_;
};

}  // namespace

Listing generate_command() { return {"generate", "Write a new level from a seed", std::make_unique<Generate>()}; }

}  // namespace liminal::cli
