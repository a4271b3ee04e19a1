// The game's own pages of the menu.
#include <format>

#include "game/game.hpp"
#include "game/menu/pages.hpp"

namespace liminal {

void Game::ask_to_give_up_place(const std::string& label, const std::function<void()>& then) {
  menu_.open([=, this] {
    return Page{"Give up your place?", {back_item(menu_), {label, then}}, "Chapters that you have reached stay open."};
  });
}

Page Game::title_page() {
  const Story& story = this->story();
  Page page{story.title, {}, story.subtitle, true};
  if (const std::string* level = story.find(save_.level))
    page.items.push_back({"Continue", [this, level] { go(Act::kPlaying, *level); }});
  const auto start = [this, &story] {
    save_.kept.clear();
    go_to_chapter(story.levels.front());
  };
  const auto confirm = [this, start] { ask_to_give_up_place("Start again", start); };
  page.items.push_back(page.items.empty() ? MenuItem{"Begin", start} : MenuItem{"New game", confirm});
  if (save_.reached.size() > 1)
    page.items.push_back({"Chapters", [this] { menu_.open([this] { return chapters_page(); }); }});
  if (story.endless) {
    const auto walk = [this](std::uint32_t seed) { open("", GenerateOptions{.seed = seed}); };
    const std::uint32_t suggested = scrambled(std::bit_cast<std::uint32_t>(age_)) % 9000 + 1000;
    page.items.push_back({"Endless", [=, this] { menu_.open(seed_page(menu_, suggested, walk)); }});
  }
  for (const Story::Entry& extra : story.extras)
    page.items.push_back({extra.title, [&, this] { go(Act::kPlaying, extra.level); }});
  page.items.push_back({"Settings", [this] { menu_.open([this] { return settings_page(menu_, settings_); }); }});
  if (setup_.can_quit) page.items.push_back({"Quit", [this] { is_done_ = true; }});
  return page;
}

Page Game::chapters_page() {
  Page page{"Chapters"};
  for (int number = 0; const std::string& level : story().levels) {
    const auto reached = std::ranges::find(save_.reached, level, &Story::Entry::level);
    ++number;
    if (reached == save_.reached.end()) continue;
    const auto start = [&, this] { go_to_chapter(level); };
    page.items.push_back({std::format("{}   {}", number, reached->title), [this, start] {
                            save_.snapshot ? ask_to_give_up_place("Start this chapter", start) : start();
                          }});
  }
  page.items.push_back(back_item(menu_));
  return page;
}

Page Game::pause_page() {
  Page page{"Paused", {{"Resume", [this] { menu_.close(); }}}, venue_->level().title};
  const auto restart = [this] {
    if (is_in_story()) return go_to_chapter(level_);
    end_take();
    venue_->session().move_to(venue_->level(), Session::Keep::kNothing);
    menu_.close();
  };
  page.items.push_back({"Settings", [this] { menu_.open([this] { return settings_page(menu_, settings_); }); }});
  page.items.push_back({"Start this level again", restart});
  if (setup_.story) page.items.push_back({"Title", [this] { go_to_title(); }});
  if (setup_.can_quit) page.items.push_back({"Quit", [this] { is_done_ = true; }});
  return page;
}

}  // namespace liminal
