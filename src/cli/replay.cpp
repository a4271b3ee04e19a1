#include <format>

#include "cli/level_arguments.hpp"
#include "formats/io.hpp"
#include "game/playback.hpp"
#include "hosts/desktop/window.hpp"

namespace liminal::cli {
namespace {

class Replaying final : public Subcommand {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("FILE", file_, "What `liminal play --record` wrote");
    level_.declare(arguments, "the one it was recorded in");
    arguments.flag("--watch", watches_, "Show it in a window");
    arguments.size(size_);
    arguments.flag("--json", as_json_, "Print one JSON object");
  }

  int run() override {
    const Replay replay = parse_replay(read_file(file_), file_);
    if (replay.takes.empty()) throw InputError(file_, "no level was played while it was recorded");
    if (!level_.is_given()) level_.choose(replay.source);
    const auto load = [&](const std::string& level) {
      return compile_aloud(level.empty() ? level_.read() : level_.read(level), watches_);
    };
    if (watches_) {
      Playback playback(replay.takes, load, {});
      run_window(playback, {size_.width, size_.height});
      return 0;
    }
    std::size_t ticks = 0;
    std::vector<std::string> hashes;
    bool matches = true;
    for (const Take& take : replay.takes) {
      const std::uint32_t hash = replayed_hash(load(take.level), take);
      ticks += take.commands.size();
      hashes.push_back(std::format("{:08x}", hash));
      matches &= hash == take.hash;
    }
    print_figures({{"ticks", ticks}, {"hashes", hashes}, {"matches", matches}}, as_json_);
    if (!matches)
      throw InputError(file_, "it does not end as it did when it was recorded; the level may have been changed");
    return 0;
  }

 private:
  std::string file_;
  LevelChoice level_;
  Size size_;
  bool watches_ = false;
  bool as_json_ = false;
};

}  // namespace

Listing replay_command() {
  return {"replay", "Check that a recording ends as it did, or watch it", std::make_unique<Replaying>()};
}

}  // namespace liminal::cli
