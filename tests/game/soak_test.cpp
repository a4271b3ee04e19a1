// The game under random input, with resizes, relaunches and edits. LIMINAL_SOAK gives the simulated minutes.
#include <gtest/gtest.h>

#include <thread>

#include "core/random.hpp"
#include "formats/io.hpp"
#include "game/game.hpp"
#include "hosts/desktop/folder_store.hpp"
#include "support/fixture.hpp"
#include "support/system.hpp"

namespace liminal::test {
namespace {

class Soak : public testing::Test {
 protected:
  Soak() {
    std::filesystem::copy(kSourceFolder / "levels", folder_ / "levels", std::filesystem::copy_options::recursive);
    std::filesystem::create_directory(folder_ / "user");
    story_ = read_story(folder_ / "levels/game");
  }

  unsigned below(std::size_t count) { return random_.below(static_cast<std::uint32_t>(count)); }
  float swing() { return random_.between(-1, 1); }
  [[nodiscard]] std::filesystem::path file_of(const std::string& level) const {
    return folder_ / "levels/game" / level;
  }

  void launch() {
    if (game_) game_->keep();
    store_.finish();
    game_.reset();
    game_ = std::make_unique<Game>(
        Game::Setup{story_, [&](const std::string& level) { return read_plan(file_of(level)); }, &store_});
    EXPECT_EQ(game_->trouble(), "") << "what it stored must open again";
    level_ = story_.levels[below(story_.levels.size())];
    if (const unsigned way = below(6); way > 0)
      game_->open(level_, way == 1 ? std::optional(GenerateOptions{}) : std::nullopt);
  }

  // Its size changes, so that it is noticed however coarse the clock is.
  void edit() { write_file(file_of(level_), read_file(file_of(level_)) + "\n"); }

  Input next_input() {
    if (below(20) == 0)
      held_ = Input::Actions(below(1U << 12U) & below(1U << 12U)) | Input::Actions(below(4) > 0 ? 1 : 0);
    Input input{.held = held_, .mouse = {20 * swing(), 5 * swing()}, .mouse_captured = true};
    const bool is_in_menu = game_->menu().depth() > 0;
    if (below(is_in_menu ? 2 : 30) == 0) {
      const std::size_t first = is_in_menu ? static_cast<std::size_t>(Action::kMenu) : 0;
      input.pressed.set(first + below(input.pressed.size() - first));
      input.button = std::string(1, static_cast<char>('A' + below(26)));
      input.pointer = {swing(), swing()};
    }
    input.is_focused = below(5000) > 0;
    return input;
  }

  void play_for(double seconds) {
    while (seconds > 0 && !game_->is_done()) {
      const float step = game_->is_loading() ? 0.1F : static_cast<float>(1 + below(8)) / 100;
      game_->advance(next_input(), step);
      if (game_->is_loading()) {
        std::this_thread::yield();
        continue;
      }
      seconds -= step;
      if (below(200) == 0) frame_ = Image(static_cast<int>(1 + below(500)), static_cast<int>(1 + below(300)));
      if (below(1500) == 0) edit();
      game_->draw(frame_.canvas());
      samples_.assign(2 * static_cast<std::size_t>(step * kSampleRate), 0);
      game_->mix(samples_);
      ASSERT_TRUE(std::ranges::all_of(samples_, [](float sample) { return std::abs(sample) <= 1; }));
      if (game_->venue() == nullptr) continue;
      const Pose& pose = game_->venue()->session().player().body.pose;
      ASSERT_TRUE(std::isfinite(pose.position.x + pose.position.y + pose.z)) << level_;
      ASSERT_LT(pose.cell, game_->venue()->level().world.cells.size());
      seconds_in_levels_ += step;
    }
  }

  double seconds_in_levels_ = 0;

 private:
  Random random_{1};
  Scratch folder_;
  FolderStore store_{folder_ / "user"};
  Story story_;
  std::unique_ptr<Game> game_;
  std::string level_;
  Input::Actions held_;
  Image frame_{320, 200};
  std::vector<float> samples_;
};

TEST_F(Soak, TheGameOutlastsRandomInput) {
  const char* minutes = std::getenv("LIMINAL_SOAK");
  while (seconds_in_levels_ < 60 * (minutes != nullptr ? std::stod(minutes) : 1) && !HasFailure()) {
    launch();
    play_for(20 + below(minutes != nullptr ? 400 : 20));
  }
}

}  // namespace
}  // namespace liminal::test
