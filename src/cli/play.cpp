#include "cli/level_arguments.hpp"
#include "cli/view_arguments.hpp"
#include "formats/io.hpp"
#include "game/endless.hpp"
#include "game/game.hpp"
#include "hosts/desktop/folder_store.hpp"
#include "hosts/desktop/folders.hpp"
#include "hosts/desktop/window.hpp"

namespace liminal::cli {
namespace {

class Play final : public Subcommand {
 public:
  void declare(Arguments& arguments) override {
    level_.declare(arguments, "the game");
    start_.declare(arguments);
    view_.declare(arguments);
    arguments.flag("--fullscreen", full_screen_, "Start in full screen");
    arguments.text("--record", recording_, "Record the input to this file, for `liminal replay`");
  }

  int run() override {
    const std::optional<Story> story = level_.story();
    if (story && start_.is_given())
      throw InputError(level_.file(), "--at and --angle are for one level; name its file");
    if (!recording_.empty()) check_recording();
    std::optional<FolderStore> store;
    try {
      store.emplace(user_folder());
    } catch (const InputError& error) {
      print_warnings({error.what()});
    }
    Game game({.story = story,
               .read = [this](const std::string& level) { return level_.read(level); },
               .store = store ? &*store : nullptr,
               .adjust = [this](Settings& settings) { adjust(settings); },
               .records = !recording_.empty()});
    if (!story) game.begin(open_level(game.settings()));
    try {
      run_window(game, {view_.size.width, view_.size.height, full_screen_});
    } catch (const std::exception&) {
      write_recording(game, false);
      throw;
    }
    game.keep();
    write_recording(game, true);
    if (store) store->finish();
    return 0;
  }

 private:
  void write_recording(Game& game, bool even_if_empty) const {
    Replay replay = level_.blank_replay();
    replay.takes = game.take_recording();
    const bool is_empty = std::ranges::all_of(replay.takes, [](const Take& take) { return take.commands.empty(); });
    if (!recording_.empty() && (even_if_empty || !is_empty)) write_file(recording_, to_text(replay));
  }

  void adjust(Settings& settings) const {
    if (view_.fov > 0) settings.fov = view_.fov;
    settings.threads = view_.threads;
    settings.flashlight = view_.flashlight;
  }

  [[nodiscard]] bool is_endless() const {
    return level_.generated().value_or(std::pair<std::string, GenerateOptions>()).first == "endless";
  }

  // Now, and not after an hour's play.
  void check_recording() const {
    if (is_endless()) throw InputError(level_.file(), "the endless form cannot be recorded; try backrooms:SEED");
    if (std::error_code error; std::filesystem::exists(recording_, error))
      throw InputError(recording_, "it already exists; record to a new file");
    write_file(recording_, "");
    std::filesystem::remove(recording_);
  }

  std::unique_ptr<Venue> open_level(Settings& settings) const {
    const auto read_at = Workshop::Time::clock::now();
    LevelJob::Made made{std::make_shared<Plan>(level_.read())};
    made.level = std::make_unique<Level>(compile_aloud(*made.plan));
    const Pose start = made.level->start = start_.pose_in(*made.level);
    if (const auto choice = level_.generated(); choice && is_endless())
      return std::make_unique<Endless>(std::move(made), choice->second, settings);
    const auto read = [this](const std::string& file) {
      ReadOptions options = level_.options();
      if (file != level_.file()) options.map.clear();
      return read_plan(file, options);
    };
    return std::make_unique<Workshop>(std::move(made), start, settings, level_.file(), read_at, read);
  }

  LevelChoice level_;
  StartChoice start_;
  ViewChoice view_;
  bool full_screen_ = false;
  std::string recording_;
};

}  // namespace

Listing play_command() {
  return {"play", "Play a game or walk a level, which is loaded again whenever it is saved", std::make_unique<Play>()};
}

}  // namespace liminal::cli
