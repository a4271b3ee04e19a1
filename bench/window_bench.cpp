// From an input event to the end of presenting the first frame that shows it. It needs a display.
#include <SDL3/SDL.h>

#include <atomic>
#include <thread>

#include "game/session.hpp"
#include "hosts/desktop/window.hpp"
#include "scenes.hpp"

namespace liminal::bench {
namespace {

// A walk that notes when a turn of the wheel has been shown.
class Watched final : public App {
 public:
  static constexpr std::size_t kEvents = 200;

  void advance(const Input& input, float seconds) override {
    is_showing_ = input.wheel != 0;
    session_.advance({.mouse = {5, 0}, .mouse_captured = true}, seconds);
    is_open = true;
  }
  void draw(const Canvas& canvas) override { session_.draw(canvas); }
  void announce(std::string_view /*text*/) override {}
  [[nodiscard]] const std::string& title() const override { return level_.title; }
  [[nodiscard]] const Bindings& bindings() const override { return settings_.bindings; }
  [[nodiscard]] int magnification(int /*screen_height*/) const override { return 1; }
  [[nodiscard]] bool steers_by_mouse() const override { return false; }
  // The window asks this first thing after a frame.
  [[nodiscard]] bool is_done() const override {
    if (is_showing_) milliseconds.push_back(static_cast<double>(SDL_GetTicksNS() - sent.exchange(0)) / SDL_NS_PER_MS);
    return milliseconds.size() == kEvents;
  }

  std::atomic<bool> is_open = false;
  mutable std::atomic<Uint64> sent = 0;
  mutable std::vector<double> milliseconds;

 private:
  Level level_ = compile(gallery());
  Settings settings_;
  Session session_{level_, level_.start, settings_};
  bool is_showing_ = false;
};

void input_to_frame(benchmark::State& state) try {
  Watched app;
  const std::jthread hand([&](const std::stop_token& stop) {
    for (std::size_t sent = 0; sent < Watched::kEvents && !stop.stop_requested();) {
      std::this_thread::sleep_for(std::chrono::microseconds(3'000 + sent * 7'919 % 20'000));
      if (!app.is_open || app.sent != 0) continue;
      SDL_Event event{.wheel = {.type = SDL_EVENT_MOUSE_WHEEL, .y = 1}};
      app.sent = SDL_GetTicksNS();
      SDL_PushEvent(&event);
      ++sent;
    }
  });
  const auto height = static_cast<int>(state.range(0));
  for ([[maybe_unused]] const auto iteration : state) run_window(app, {height * 16 / 9, height});
  if (app.milliseconds.empty()) return;
  std::ranges::sort(app.milliseconds);
  state.counters["median_ms"] = app.milliseconds[app.milliseconds.size() / 2];
  state.counters["p99_ms"] = app.milliseconds[app.milliseconds.size() * 99 / 100];
} catch (const InputError& error) {
  state.SkipWithMessage(error.what());
}

BENCHMARK(input_to_frame)->Arg(360)->Arg(720)->Arg(1080)->Arg(2160)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace liminal::bench
