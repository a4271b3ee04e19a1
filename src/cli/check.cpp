#include "liminal/check.hpp"

#include "cli/level_arguments.hpp"

namespace liminal::cli {
namespace {

class Check final : public Subcommand {
 public:
  void declare(Arguments& arguments) override {
    level_.declare(arguments);
    arguments.flag("--json", as_json_, "Print one JSON object");
  }

  int run() override {
    const std::optional<Story> story = level_.story();
    const Report report = story ? check_game(*story) : check(level_.load(false));
    print_warnings(report.warnings);
    print_figures({{"rooms", report.rooms},
                   {"cells", report.cells},
                   {"portals", report.portals},
                   {"floor_area", report.floor_area},
                   {"unreachable_rooms", report.unreachable_rooms},
                   {"problems", report.problems}},
                  as_json_);
    return report.problems.empty() ? 0 : kBadInput;
  }

 private:
  // The figures are sums over its levels.
  [[nodiscard]] Report check_game(const Story& story) const {
    Report all;
    for (const std::string& name : story.all_levels()) {
      const Level level = compile_aloud(level_.read(name), false);
      all += check(level);
      if (story.find(name) != nullptr)
        std::ranges::copy(check_in_story(level, story), std::back_inserter(all.problems));
    }
    return all;
  }

  LevelChoice level_;
  bool as_json_ = false;
};

}  // namespace

Listing check_command() {
  return {"check", "Measure a level or a game, and look for problems", std::make_unique<Check>()};
}

}  // namespace liminal::cli
