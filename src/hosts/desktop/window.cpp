#include "hosts/desktop/window.hpp"

#include <SDL3/SDL.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "formats/io.hpp"
#include "hosts/desktop/controls.hpp"
#include "hosts/desktop/folders.hpp"
#include "hosts/desktop/speakers.hpp"
#include "liminal/files.hpp"
#include "liminal/renderer.hpp"

namespace liminal {
namespace {

// Where the display cannot pace us, this keeps a core from spinning on frames that nobody sees.
constexpr Uint64 kShortestFrame = SDL_NS_PER_SECOND / 360;

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

template <class T>
Owned<T> own(T* made, void (*destroy)(T*)) {
  if (made == nullptr) throw InputError("", std::string("cannot open a window: ") + SDL_GetError());
  return {made, destroy};
}

struct Video {
  Video() {
    SDL_SetAppMetadata("Liminal", nullptr, nullptr);
    // With no display SDL falls back on a driver that shows nothing, and the game would seem to hang.
    const auto is_blind = [](std::string_view driver) {
      return driver == "offscreen" || driver == "dummy" || driver == "evdev";
    };
    if (SDL_Init(SDL_INIT_VIDEO) && !is_blind(SDL_GetCurrentVideoDriver())) return;
    SDL_Quit();
    throw InputError("",
                     "there is no display to open a window on; to draw a picture without one, use: liminal render "
                     "LEVEL -o view.png");
  }
  ~Video() { SDL_Quit(); }
  Video(const Video&) = delete;
  Video& operator=(const Video&) = delete;
};

// Shows the app's frames, magnified by whole pixels.
class Screen {
 public:
  explicit Screen(SDL_Window* window) : renderer_(own(SDL_CreateRenderer(window, nullptr), SDL_DestroyRenderer)) {
    SDL_SetRenderVSync(renderer_.get(), 1);
  }

  void show(App& app) {
    int width = 0;
    int height = 0;
    SDL_GetRenderOutputSize(renderer_.get(), &width, &height);
    const int scale = app.magnification(height);
    const auto pixels = [&](int size) { return std::clamp((size + scale - 1) / scale, 1, Renderer::kLargestSide); };
    resize(pixels(width), pixels(height));
    app.draw(frame_.canvas());
    SDL_UpdateTexture(texture_.get(), nullptr, &frame_.at(0, 0), static_cast<int>(frame_.stride() * 4));
    const SDL_FRect area{0, 0, static_cast<float>(frame_.width() * scale), static_cast<float>(frame_.height() * scale)};
    SDL_RenderClear(renderer_.get());
    SDL_RenderTexture(renderer_.get(), texture_.get(), nullptr, &area);
    SDL_RenderPresent(renderer_.get());
  }

  /// Returns what to tell the player.
  [[nodiscard]] std::string photograph() const try {
    const std::filesystem::path file = unused_name(user_folder() / "screenshot", ".png");
    write_png(file, frame_);
    return "Saved " + file.string();
  } catch (const InputError& error) {
    return error.what();
  }

 private:
  void resize(int width, int height) {
    if (width == frame_.width() && height == frame_.height()) return;
    frame_ = Image(width, height);
    texture_ =
        own(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_XRGB8888, SDL_TEXTUREACCESS_STREAMING, width, height),
            SDL_DestroyTexture);
    SDL_SetTextureScaleMode(texture_.get(), SDL_SCALEMODE_NEAREST);
  }

  Owned<SDL_Renderer> renderer_;
  Owned<SDL_Texture> texture_{nullptr, SDL_DestroyTexture};
  Image frame_;
};

}  // namespace

void run_window(App& app, const WindowOptions& options) {
  const Video video;
  const SDL_WindowFlags flags =
      SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY | (options.full_screen ? SDL_WINDOW_FULLSCREEN : 0);
  const auto caption = [&] { return app.title() == "Liminal" ? app.title() : app.title() + " - Liminal"; };
  const auto window = own(SDL_CreateWindow(caption().c_str(), options.width, options.height, flags), SDL_DestroyWindow);
  SDL_SetWindowMinimumSize(window.get(), 160, 100);
  Screen screen(window.get());
  Controls controls(window.get());
  SDL_InitSubSystem(SDL_INIT_GAMEPAD);
  Speakers speakers;
  bool is_shown = false;  // as it now stands
  for (Uint64 last = SDL_GetTicksNS(); !app.is_done();) {
    const bool unseen =
        (SDL_GetWindowFlags(window.get()) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN | SDL_WINDOW_OCCLUDED)) != 0;
    if (const bool may_sleep = unseen || app.is_idle(); may_sleep != SDL_ScreenSaverEnabled())
      may_sleep ? SDL_EnableScreenSaver() : SDL_DisableScreenSaver();
    if (unseen || (is_shown && app.is_idle())) SDL_WaitEvent(nullptr);
    const std::optional<Input> input = controls.poll(app);
    if (!input) return;
    const Uint64 now = SDL_GetTicksNS();
    const float seconds = static_cast<float>(now - std::exchange(last, now)) / SDL_NS_PER_SECOND;
    app.advance(*input, seconds);
    speakers.feed(app, seconds);
    if (!std::string_view(SDL_GetWindowTitle(window.get())).starts_with(app.title())) {
      SDL_SetWindowTitle(window.get(), caption().c_str());
    }
    screen.show(app);
    is_shown = true;
    if (input->was_pressed(Action::kScreenshot)) app.announce(screen.photograph());
    if (const Uint64 spent = SDL_GetTicksNS() - now; spent < kShortestFrame) SDL_DelayNS(kShortestFrame - spent);
  }
}

}  // namespace liminal
