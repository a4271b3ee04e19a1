#include "cli/level_arguments.hpp"
#include "formats/io.hpp"
#include "formats/site.hpp"
#include "hosts/desktop/folder_store.hpp"
#include "liminal/check.hpp"

namespace liminal::cli {
namespace {

class Export final : public Subcommand {
 public:
  void declare(Arguments& arguments) override {
    arguments.custom(
        "TARGET", "web", [](const std::string& target) { return lower_case(target) == "web"; }, "Where it is to run",
        true);
    level_.declare(arguments, "the game");
    arguments.required("-o,--output", output_, "A .zip file or a folder");
  }

  int run() override {
    Pack pack;
    const auto add = [&](const std::string& name, const Plan& plan) {
      LevelChoice::protect(plan, output_);
      // So that a mistake is reported here, against the file that it was made in, and not to players.
      Level level = compile_aloud(plan, false);
      pack.add_level(name, plan);
      return level;
    };
    if (const auto source = level_.story_source()) {
      const Story story = parse_story(source->text, source->file);
      pack.add_story(source->text);
      for (const std::string& name : story.all_levels()) {
        const Level level = add(name, level_.read(name));
        if (story.find(name) != nullptr) print_warnings(check_in_story(level, story));
      }
    } else {
      add(Pack::kOnlyLevel, level_.read());
    }
    write_site(output_, (program_folder() / "../share/liminal/web").lexically_normal(), pack);
    return 0;
  }

 private:
  LevelChoice level_;
  std::string output_;
};

}  // namespace

Listing export_command() {
  return {"export", "Write a game or level as static files for a web host", std::make_unique<Export>()};
}

}  // namespace liminal::cli
