#include "formats/board/export.hpp"
#include "cli/level_arguments.hpp"
#include "formats/site.hpp"
#include "formats/text.hpp"
#include "hosts/desktop/folders.hpp"
#include "liminal/check.hpp"

namespace liminal::cli {
namespace {

class Export final : public Subcommand {
 public:
  void declare(Arguments& arguments) override {
    arguments.custom(
        "TARGET", "web or board",
        [this](const std::string& given) {
          target_ = lower_case(given);
          return target_ == "web" || target_ == "board";
        },
        "Where it is to run", true);
    level_.declare(arguments, "the game");
    arguments.required("-o,--output", output_, "A folder, or for the web a .zip file");
    arguments.number("--flash", flash_, 1, kMostKilobytes,
                     "For a board: refuse a level that needs more KB of flash (default 4096)");
    arguments.number("--ram", ram_, 1, kMostKilobytes,
                     "For a board: refuse a level that needs more KB of RAM (default 160)");
    arguments.number("--texture-size", board_.texture_size, 2, 256,
                     "For a board: the side of the largest square texture (default 128)");
    arguments.number("--light-spacing", board_.light_spacing, 0.05F, 4,
                     "For a board: metres between texels of light (default 0.4)");
    arguments.flag("--json", as_json_, "For a board: print one JSON object");
  }

  int run() override {
    target_ == "web" ? export_web() : export_board();
    return 0;
  }

 private:
  static constexpr int kMostKilobytes = 1 << 20;

  void export_board() const {
    Plan plan = level_.read();
    const std::string where = plan.where;
    const BoardPack pack = make_board_pack(std::move(plan), board_);
    const std::size_t flash = total_within(pack.flash, static_cast<std::size_t>(flash_) * 1024, "flash", where);
    const std::size_t ram = total_within(pack.ram, static_cast<std::size_t>(ram_) * 1024, "RAM", where);
    write_board_pack(output_, pack);
    print_warnings(pack.warnings);
    print_figures({{"pack_bytes", pack.bytes().size()},
                   {"flash_bytes", flash},
                   {"memory_bytes", pack.memory_bytes},
                   {"ram_bytes", ram}},
                  as_json_);
  }

  void export_web() {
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
  }

  std::string target_;
  BoardOptions board_;
  int flash_ = 4096;
  int ram_ = 160;
  bool as_json_ = false;
  LevelChoice level_;
  std::string output_;
};

}  // namespace

Listing export_command() {
  return {"export", "Write a game or level for a web host or a microcontroller", std::make_unique<Export>()};
}

}  // namespace liminal::cli
