#include "game/game.hpp"

#include <utility>

#include "game/endless.hpp"

namespace liminal {
namespace {

constexpr float kFadeOutSeconds = 0.7F;
constexpr float kFadeInSeconds = 1.2F;
constexpr float kLoadingSecondsPerFrame = 0.03F;
constexpr float kTroubleSeconds = 3;  // before a key can clear it
constexpr float kAutosaveSeconds = 10;
constexpr float kEpilogueFadeSeconds = 2.5F;

void set_counters(Run& run, const std::map<std::string, std::int32_t>& kept) {
  for (std::size_t i = 0; const std::string& name : run.level().counter_names) {
    if (kept.contains(name))
      run.scene().state.counters[i] = std::clamp(kept.at(name), -Rule::kLargestCount, Rule::kLargestCount);
    ++i;
  }
}

}  // namespace

Game::Game(Setup setup)
    : setup_(std::move(setup)),
      keeper_(setup_.store, setup_.story ? setup_.story->id : ""),
      preferences_(keeper_, setup_.adjust) {
  if (!setup_.story) return;
  save_ = keeper_.load_save();
  go_to_title();
}

void Game::begin(std::unique_ptr<Venue> venue) {
  venue_ = std::move(venue);
  act_ = Act::kPlaying;
  light_ = 1;
  begin_take();
}

void Game::open(const std::string& level, const std::optional<GenerateOptions>& endless) {
  const std::string* const chapter = setup_.story ? setup_.story->find(level) : nullptr;
  // Following a link to some other chapter must not cost anybody their place, so that visit is not saved.
  is_visiting_ = chapter != nullptr && !save_.level.empty() && *chapter != save_.level;
  if (is_visiting_) save_ = {};
  go(Act::kPlaying, chapter != nullptr ? *chapter : level, endless);
}

void Game::go(Act act, const std::string& level, const std::optional<GenerateOptions>& endless) {
  end_take();
  menu_.close();
  next_ = {act, level, nullptr, endless};
  const LevelJob::Planner read = [this, level] { return std::make_shared<Plan>(setup_.read(level)); };
  if (act != Act::kEnding)
    next_->job = std::make_unique<LevelJob>(endless ? Endless::planner(*endless) : read, CompileOptions());
}

// The menu does not wait for what is behind it.
void Game::go_to_title() {
  go(Act::kTitle, story().backdrop);
  act_ = Act::kTitle;
  if (std::exchange(is_visiting_, false)) save_ = keeper_.load_save();
  menu_.open([this] { return title_page(); });
}

void Game::go_to_chapter(const std::string& level) {
  save_.level = level;
  save_.snapshot.reset();
  keep_save();
  go(Act::kPlaying, level);
}

void Game::arrive(Next next) {
  next_.reset();
  venue_.reset();
  age_ = 0;
  LevelJob::Made made = next.job ? next.job->take() : LevelJob::Made();
  if (next.job && !made.level) {
    keeper_.trouble = made.error;
    if (next.act != Act::kTitle && setup_.story) go_to_title();
    return;
  }
  if (next.endless) {
    venue_ = std::make_unique<Endless>(std::move(made), *next.endless, settings_);
  } else if (made.level) {
    venue_ =
        std::make_unique<Workshop>(std::move(made), std::nullopt, settings_, next.level, next.read_at, setup_.read);
  }
  level_ = next.level;
  act_ = next.act;
  if (act_ != Act::kPlaying) return;
  if (is_in_story()) enter_chapter();
  venue_->session().hud().introduce(venue_->level().title);
  begin_take();
}

void Game::enter_chapter() {
  Session& session = venue_->session();
  set_counters(session.run(), save_.kept);
  if (save_.snapshot && !session.resume(*save_.snapshot))
    announce("This level has been changed since it was saved, so it starts again.");
  std::erase_if(save_.reached, [&](const Story::Entry& entry) { return entry.level == level_; });
  save_.reached.push_back({level_, venue_->level().title});
  keep();
}

void Game::conclude(const Outcome& outcome) {
  const bool is_go = outcome.kind == Outcome::Kind::kGo;
  if (!is_in_story()) {
    const std::string words = is_go ? "In a game, this leads on to " + outcome.text + '.' : outcome.text;
    return venue_->session().hud().announce(words.empty() ? "You have found the way out." : words, 6);
  }
  const Story& story = this->story();
  const std::string* const next = is_go ? story.find(outcome.text) : story.find(level_) + 1;
  if (next == nullptr) {
    keeper_.trouble = level_ + ": a rule goes to \"" + outcome.text + "\", which is not among the levels in game.toml";
    return venue_->session().run().outcome.reset();
  }
  const Run& run = venue_->session().run();
  for (std::size_t i = 0; const std::string& name : run.level().counter_names) {
    if (std::ranges::contains(story.kept, name)) save_.kept[name] = run.scene().state.counters[i];
    ++i;
  }
  if (outcome.kind != Outcome::Kind::kEnd && next != std::to_address(story.levels.end())) return go_to_chapter(*next);
  epilogue_ = outcome.text.empty() ? story.ending : outcome.text;
  save_ = {.reached = save_.reached};
  keep_save();
  go(Act::kEnding, "");
}

void Game::play(const Input& input, float seconds) {
  const bool is_edited = !setup_.story;
  if (input.was_pressed(Action::kMenu) || (!input.is_focused && is_focused_ && !is_edited)) {
    keep();
    return menu_.open([this] { return pause_page(); });
  }
  Session& session = venue_->session();
  const bool had_outcome = session.run().outcome.has_value();
  session.advance(input, seconds);
  if (const std::optional<Outcome> outcome = session.run().outcome; outcome && !had_outcome) return conclude(*outcome);
  if (age_ > kAutosaveSeconds && session.player().body.grounded) keep();
}

void Game::advance(const Input& input, float seconds) {
  trouble_age_ = keeper_.trouble.empty() ? 0 : trouble_age_ + seconds;
  seconds = std::min(seconds, kLongestFrame);
  age_ += seconds;
  light_ = std::clamp(light_ + (next_ ? -seconds / kFadeOutSeconds : seconds / kFadeInSeconds), 0.0F, 1.0F);
  const bool dismisses =
      input.was_pressed(Action::kChoose) || input.was_pressed(Action::kMenu) || input.was_pressed(Action::kGrab);
  if (dismisses && trouble_age_ > kTroubleSeconds) keeper_.trouble.clear();
  if (next_ && light_ == 0 && (!next_->job || next_->job->advance(kLoadingSecondsPerFrame)))
    return arrive(std::move(*next_));
  if (venue_ && !next_) venue_->tend({.dropped = setup_.story ? "" : input.dropped}, seconds);
  if (venue_ && act_ == Act::kTitle) venue_->session().drift(seconds);

  if (const std::size_t depth = menu_.depth(); depth > 0) {
    menu_.advance(input);
    if (menu_.depth() < depth) preferences_.keep();
  } else if (act_ == Act::kEnding) {
    if (age_ > kEpilogueFadeSeconds && input.pressed.any()) go_to_title();
  } else if (venue() != nullptr) {
    play(input, seconds);
  }
  is_focused_ = input.is_focused;
}

void Game::keep_save() {
  if (!is_visiting_) keeper_.keep(save_);
}

void Game::keep() {
  age_ = act_ == Act::kPlaying ? 0 : age_;
  preferences_.keep();
  if (!is_in_story() || next_) return;
  save_.level = level_;
  save_.snapshot = take_snapshot(venue_->session().run());
  keep_save();
}

void Game::begin_take() {
  std::size_t room = Replay::kMostCommands;
  for (const Take& take : takes_) room -= std::min(take.commands.size(), room);
  if (setup_.records && venue_->can_be_recorded() && room > 0) venue_->session().record(room);
}

void Game::end_take() {
  if (venue() == nullptr) return;
  if (std::optional<Take> take = venue_->session().recording()) takes_.emplace_back(std::move(*take)).level = level_;
}

std::vector<Take> Game::take_recording() {
  end_take();
  return std::exchange(takes_, {});
}

void Game::draw(const Canvas& canvas) {
  const float exposure = light_ * light_ * (3 - 2 * light_);
  if (!venue_) {
    for (int y = 0; y < canvas.height; ++y) std::fill_n(canvas.row(y), canvas.width, Pixel{0xFF000000});
  } else if (menu_.depth() > 0 || next_) {
    const float behind_menu = act_ == Act::kTitle && menu_.depth() <= 1 ? 0.62F : 0.42F;
    venue_->session().draw_view(canvas, exposure * (menu_.depth() > 0 || act_ == Act::kTitle ? behind_menu : 1));
  } else {
    venue_->session().draw(canvas, exposure);
  }
  if (act_ == Act::kEnding) draw_epilogue(canvas, epilogue_, std::min(age_ / kEpilogueFadeSeconds, 1.0F));
  if (next_ && next_->job && next_->act == Act::kPlaying && light_ == 0) draw_progress(canvas, next_->job->progress());
  if (menu_.depth() > 0) menu_.draw(canvas);
  draw_complaint(canvas, venue_ && !venue_->complaint().empty() ? venue_->complaint() : keeper_.trouble);
}

void Game::mix(std::span<float> samples) {
  if (venue_ && act_ == Act::kPlaying && menu_.depth() == 0) venue_->session().mix(samples, light_);
}

void Game::announce(std::string_view text) {
  if (venue_) venue_->session().hud().announce(text);
}

const std::string& Game::title() const {
  if (setup_.story) return setup_.story->title;
  return venue_ ? venue_->level().title : level_;
}

// Menus keep the screen's own pixels, so that they can be read at any setting.
int Game::magnification(int screen_height) const {
  return steers_by_mouse() ? settings_.magnification(screen_height) : 1;
}

bool Game::is_idle() const {
  if (next_ || light_ < 1) return false;
  if (act_ == Act::kEnding) return age_ > kEpilogueFadeSeconds;
  return act_ == Act::kTitle ? !is_focused_ : menu_.depth() > 0;
}

}  // namespace liminal
