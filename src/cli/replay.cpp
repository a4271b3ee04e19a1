#include <chrono>
#include <format>
#include <utility>

#include "cli/level_arguments.hpp"
#include "cli/timings.hpp"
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
    arguments.flag("--bench", is_timed_, "Time a tick, its sound and a frame, for each tick, with no window");
    arguments.text("--frames", folder_, "Write pictures of it into this folder");
    arguments.number("--every", every_, 1, 1'000'000,
                     "Ticks from one picture to the next (default 60, which is a second)");
    arguments.number("--take", only_, 1, 1'000'000, "Only this one of its stretches of play");
    arguments.size(size_);
    arguments.threads(settings_.threads);
    arguments.flag("--json", as_json_, "Print one JSON object");
  }

  int run() override {
    Replay replay = parse_replay(read_file(file_), file_);
    if (replay.takes.empty()) throw InputError(file_, "no level was played while it was recorded");
    if (std::cmp_greater(only_, replay.takes.size()))
      throw InputError(file_, std::format("it has only {} takes", replay.takes.size()));
    if (only_ > 0) replay.takes = {replay.takes[static_cast<std::size_t>(only_ - 1)]};
    const bool is_drawn = watches_ || is_timed_ || !folder_.empty();
    if (!level_.is_given()) level_.choose_as_in(replay);
    const auto read = [&](const std::string& level) { return level.empty() ? level_.read() : level_.read(level); };
    if (is_drawn) {
      Playback playback(replay.takes, [&](const std::string& level) { return compile_aloud(read(level)); }, settings_);
      watches_ ? run_window(playback, {size_.width, size_.height}) : run_unseen(playback);
    }
    std::size_t ticks = 0;
    std::vector<std::string> hashes;
    bool matches = true;
    for (const Take& take : replay.takes) {
      const std::uint32_t hash = replayed_hash(compile(read(take.level), {.surfaces = false}), take);
      ticks += take.commands.size();
      hashes.push_back(std::format("{:08x}", hash));
      matches &= hash == take.hash;
    }
    if (!is_drawn) print_figures({{"ticks", ticks}, {"hashes", hashes}, {"matches", matches}}, as_json_);
    if (!matches)
      throw InputError(file_, "it does not end as it did when it was recorded; the level may have been changed");
    return 0;
  }

 private:
  void run_unseen(Playback& playback) const {
    Image frame(size_.width, size_.height);
    std::vector<float> samples(std::size_t{2} * (kSampleRate / kTicksPerSecond));
    std::vector<double> times;
    if (!folder_.empty()) make_folder(folder_);
    for (int tick = 0; !playback.is_done(); ++tick) {
      const bool loads = playback.is_between_takes();
      const bool is_kept = !folder_.empty() && tick % every_ == 0;
      const auto began = std::chrono::steady_clock::now();
      playback.advance({}, kTickSeconds);
      if (is_timed_) playback.mix(samples);
      if (is_timed_ || is_kept) playback.draw(frame.canvas());
      if (!loads)
        times.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began).count());
      if (is_kept) write_png(std::filesystem::path(folder_) / std::format("{:05}.png", tick / every_), frame);
    }
    if (is_timed_ && !times.empty()) print_figures(figures_of(times), as_json_);
  }

  std::string file_;
  LevelChoice level_;
  Size size_;
  Settings settings_;
  std::string folder_;
  int every_ = kTicksPerSecond;
  int only_ = 0;
  bool is_timed_ = false;
  bool watches_ = false;
  bool as_json_ = false;
};

}  // namespace

Listing replay_command() {
  return {"replay", "Check that a recording ends as it did, or watch it", std::make_unique<Replaying>()};
}

}  // namespace liminal::cli
