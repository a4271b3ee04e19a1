#pragma once

#include "game/app.hpp"
#include "game/menu/menu.hpp"
#include "game/storage/preferences.hpp"
#include "game/workshop.hpp"
#include "liminal/generate.hpp"

namespace liminal {

/// Everything round a walk: the title, the pause menu, going from level to level, saving and the ending.
class Game final : public App {
 public:
  struct Setup {
    std::optional<Story> story;  ///< with none, there is one level, which `begin` or `open` is given
    Workshop::Reader read;       ///< of a level that the story names
    Store* store = nullptr;
    std::function<void(Settings&)> adjust;  ///< overrides the settings, for this run alone
    bool records = false;
    bool can_quit = true;
  };

  explicit Game(Setup setup);

  void begin(std::unique_ptr<Venue> venue);
  /// The same for a level that is yet to be loaded: one that `read` knows, or else endless backrooms.
  void open(const std::string& level, const std::optional<GenerateOptions>& endless = {});
  /// Stores the settings and the player's place.
  void keep();
  /// Ends the recording, and hands it over.
  std::vector<Take> take_recording();

  void advance(const Input& input, float seconds) override;
  void draw(const Canvas& canvas) override;
  void mix(std::span<float> samples) override;
  void announce(std::string_view text) override;
  [[nodiscard]] const std::string& title() const override;
  [[nodiscard]] const Bindings& bindings() const override { return settings_.bindings; }
  [[nodiscard]] int magnification(int screen_height) const override;
  [[nodiscard]] bool steers_by_mouse() const override { return menu_.depth() == 0 && act_ != Act::kEnding; }
  [[nodiscard]] bool is_idle() const override;
  [[nodiscard]] bool is_done() const override { return is_done_; }

  [[nodiscard]] Settings& settings() { return settings_; }
  [[nodiscard]] const Menu& menu() const { return menu_; }
  /// Null unless a level is being played.
  [[nodiscard]] Venue* venue() const { return act_ == Act::kPlaying && !next_ ? venue_.get() : nullptr; }
  [[nodiscard]] bool has_ended() const { return act_ == Act::kEnding; }
  [[nodiscard]] bool is_loading() const { return next_.has_value(); }
  [[nodiscard]] std::string_view trouble() const { return keeper_.trouble; }

 private:
  enum class Act : std::uint8_t { kTitle, kPlaying, kEnding };

  /// What the picture is fading out for.
  struct Next {
    Act act;
    std::string level;
    std::unique_ptr<LevelJob> job;  ///< none for the ending
    std::optional<GenerateOptions> endless;
    Workshop::Time read_at = Workshop::Time::clock::now();
  };

  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): only a story has a title and chapters to call this from
  [[nodiscard]] const Story& story() const { return setup_.story.value(); }
  [[nodiscard]] bool is_in_story() const {
    return act_ == Act::kPlaying && setup_.story && setup_.story->find(level_) != nullptr;
  }
  void go(Act act, const std::string& level, const std::optional<GenerateOptions>& endless = {});
  void go_to_title();
  void go_to_chapter(const std::string& level);
  void arrive(Next next);
  void enter_chapter();
  void play(const Input& input, float seconds);
  void conclude(const Outcome& outcome);
  void begin_take();
  void end_take();
  void keep_save();

  // In game_pages.cpp.
  void ask_to_give_up_place(const std::string& label, const std::function<void()>& then);
  Page title_page();
  Page chapters_page();
  Page pause_page();

  Setup setup_;
  Keeper keeper_;
  Preferences preferences_;
  Settings& settings_ = preferences_.settings;
  Save save_;
  Menu menu_;
  std::unique_ptr<Venue> venue_;
  std::string level_;
  Act act_ = Act::kTitle;
  std::vector<Take> takes_;
  std::string epilogue_;
  float light_ = 0;  // how far the picture has faded in
  float age_ = 0;    // seconds since the scene began, or was last saved
  float trouble_age_ = 0;
  bool is_focused_ = true;
  bool is_visiting_ = false;
  bool is_done_ = false;
  std::optional<Next> next_;  // last, since its thread uses the rest
};

}  // namespace liminal
