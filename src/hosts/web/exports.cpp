// All that the page can call. page/engine.js is the other side.
#include <format>

#include "formats/pack.hpp"
#include "formats/pictures.hpp"
#include "game/controls/buttons.hpp"
#include "game/game.hpp"
#include "game/lab/lab.hpp"
#include "hosts/web/page_store.hpp"
#include "hosts/web/rgba.hpp"

// Emscripten exports whatever is marked as used.
#define LIMINAL_EXPORT extern "C" __attribute__((used))

namespace liminal {
namespace {

struct Host {
  Pack pack;
  PageStore store;
  std::unique_ptr<App> app;
  Game* game = nullptr;  // the same, unless it is the lab
  Buttons buttons;
  Image frame;
  std::vector<float> samples;
  std::string answer;  // that the page has been given a pointer to
};

// A page runs one game.
Host host;

void open_lab() {
  lab::Opening opening(1280, 720, {}, {});
  const auto save = [](const Plan& plan) {
    host.store.changes.push_back(
        {"lab.toml", spell_level(plan, [](const std::string& name, const Image&) { return name; })});
    return std::string("lab.toml");
  };
  host.app = std::make_unique<lab::Lab>(std::move(opening.plan), lab::Options{.shown = opening.shown, .save = save});
}

void open_game(const std::string& level, const GenerateOptions& options) {
  const std::optional<Story> story = host.pack.story();
  const auto read = [options](const std::string& name) {
    if (name == "voronoi") return generate_voronoi(options);
    return name == "backrooms" ? generate_backrooms(options) : host.pack.level(name);
  };
  auto game =
      std::make_unique<Game>(Game::Setup{.story = story, .read = read, .store = &host.store, .can_quit = false});
  std::string name = level.empty() && !story ? Pack::kOnlyLevel : level;
  for (const Story known = story.value_or(Story()); const Story::Entry& extra : known.extras) {
    if (std::filesystem::path(extra.level).stem() == level) name = extra.level;
  }
  if (!name.empty()) game->open(name, level == "endless" ? std::optional(options) : std::nullopt);
  host.game = game.get();
  host.app = std::move(game);
}

const char* answer_with(std::string text) { return (host.answer = std::move(text)).c_str(); }

// Returns the message, which is empty if all went well.
const char* guarded(auto call) try {
  call();
  return "";
} catch (const std::exception& error) {
  return answer_with(error.what());
}

}  // namespace

LIMINAL_EXPORT void web_stored(const char* name, const char* text) { host.store.files[name] = text; }

LIMINAL_EXPORT const char* web_start(const char* pack, std::size_t size, const char* level, std::uint32_t seed) {
  return guarded([&] {
    host.pack = Pack({pack, size}, "game.pack");
    std::string_view(level) == "lab" ? open_lab() : open_game(level, {.seed = seed});
  });
}

LIMINAL_EXPORT void web_button(const char* name, bool is_down) { host.buttons.set(*host.app, name, is_down); }
LIMINAL_EXPORT void web_repeat(const char* name) { host.buttons.repeat(*host.app, name); }
LIMINAL_EXPORT void web_axis(int axis, float value) {
  host.buttons.move(*host.app, static_cast<Buttons::Axis>(axis), value);
}
LIMINAL_EXPORT void web_point(float x, float y) { host.buttons.input.pointer = {x, y}; }
LIMINAL_EXPORT void web_wheel(float notches) { host.buttons.input.wheel += notches; }
LIMINAL_EXPORT void web_look(float x, float y) { host.buttons.input.mouse = host.buttons.input.mouse + Vec2{x, y}; }

LIMINAL_EXPORT void web_touch(float right, float forward) {
  host.buttons.input.walk = {right, forward};
  host.buttons.input.device = Device::kTouch;
}

LIMINAL_EXPORT void web_focus(bool is_focused) {
  host.buttons.input.is_focused = is_focused;
  if (!is_focused) host.buttons.release();
  if (!is_focused && host.game != nullptr) host.game->keep();
}

LIMINAL_EXPORT const char* web_advance(float seconds, bool is_mouse_captured) {
  host.buttons.input.mouse_captured = is_mouse_captured;
  return guarded([&] { host.app->advance(host.buttons.take(*host.app), seconds); });
}

/// Returns the pixels, whose rows are `web_stride` apart.
LIMINAL_EXPORT const Pixel* web_draw(int width, int height) {
  if (width != host.frame.width() || height != host.frame.height()) host.frame = Image(width, height);
  host.app->draw(host.frame.canvas());
  to_rgba(host.frame.canvas());
  return &host.frame.at(0, 0);
}

LIMINAL_EXPORT const float* web_mix(std::size_t pairs) {
  host.samples.assign(2 * pairs, 0);
  host.app->mix(host.samples);
  return host.samples.data();
}

LIMINAL_EXPORT std::ptrdiff_t web_stride() { return host.frame.stride(); }
LIMINAL_EXPORT int web_sample_rate() { return kSampleRate; }
LIMINAL_EXPORT int web_magnification(int screen_height) { return host.app->magnification(screen_height); }
LIMINAL_EXPORT bool web_steers() { return host.app->steers_by_mouse(); }
LIMINAL_EXPORT bool web_is_idle() { return host.app->is_idle(); }
LIMINAL_EXPORT bool web_is_loading() { return host.game != nullptr && host.game->is_loading(); }
LIMINAL_EXPORT const char* web_title() { return host.app->title().c_str(); }

/// The next file to be stored, as its name, a line end and its text. Empty if there is none.
LIMINAL_EXPORT const char* web_next_change() {
  if (host.store.changes.empty()) return "";
  const auto [name, text] = host.store.changes.front();
  host.store.changes.pop_front();
  return answer_with(std::format("{}\n{}", name, text));
}

}  // namespace liminal
