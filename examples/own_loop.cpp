// Walks generated backrooms in an SDL3 loop of one's own, with the arrow keys.
#include <SDL3/SDL.h>

#include <liminal/liminal.hpp>

int main() try {
  using namespace liminal;
  const Level level = compile(generate_backrooms({.seed = 7}));
  Stage stage(level.world);
  const Scene scene = stage.scene();
  Player player = spawn_player(scene, level.movement, level.start);
  Renderer renderer;

  SDL_Window* window = nullptr;
  SDL_Renderer* screen = nullptr;
  if (!SDL_Init(SDL_INIT_VIDEO) || !SDL_CreateWindowAndRenderer("Own loop", 1280, 720, 0, &window, &screen)) return 1;
  SDL_SetRenderVSync(screen, 1);
  SDL_Texture* texture = SDL_CreateTexture(screen, SDL_PIXELFORMAT_XRGB8888, SDL_TEXTUREACCESS_STREAMING, 1280, 720);
  std::vector<Pixel> pixels(std::size_t{1280} * 720);

  float unsimulated = 0;
  for (Uint64 last = SDL_GetTicks(); !SDL_HasEvent(SDL_EVENT_QUIT); SDL_PumpEvents()) {
    SDL_FlushEvents(SDL_EVENT_QUIT + 1, SDL_EVENT_LAST);
    const bool* keys = SDL_GetKeyboardState(nullptr);
    const auto axis = [&](int more, int less) { return static_cast<int>(keys[more]) - static_cast<int>(keys[less]); };
    const Command command{.forward = static_cast<std::int8_t>(127 * axis(SDL_SCANCODE_UP, SDL_SCANCODE_DOWN)),
                          .turn_left = static_cast<std::int16_t>(400 * axis(SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT))};

    // The simulation has a fixed tick, and the picture is drawn part of the way through the latest.
    const Uint64 now = SDL_GetTicks();
    unsimulated += std::min(static_cast<float>(now - last) / 1000, 0.25F);
    last = now;
    while (unsimulated >= kTickSeconds) {
      tick(scene, level.movement, player, command);
      unsimulated -= kTickSeconds;
    }
    arrange(scene, player, unsimulated / kTickSeconds);
    renderer.draw(scene, camera_of(scene, player, unsimulated / kTickSeconds), {pixels.data(), 1280, 720, 1280});

    SDL_UpdateTexture(texture, nullptr, pixels.data(), 1280 * sizeof(Pixel));
    SDL_RenderClear(screen);
    SDL_RenderTexture(screen, texture, nullptr, nullptr);
    SDL_RenderPresent(screen);
  }
  SDL_Quit();
} catch (const std::exception& error) {
  SDL_Log("%s", error.what());
  return 1;
}
