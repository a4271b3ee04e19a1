#include "hosts/desktop/folders.hpp"

#include <SDL3/SDL.h>

#include <memory>

#include "liminal/error.hpp"

namespace liminal {

std::filesystem::path user_folder() {
  const std::unique_ptr<char, void (*)(void*)> path(SDL_GetPrefPath("", "liminal"), SDL_free);
  if (!path) throw InputError("", std::string("there is no folder to save in: ") + SDL_GetError());
  return path.get();
}

std::filesystem::path program_folder() {
  const char* const path = SDL_GetBasePath();
  return path != nullptr ? path : ".";
}

}  // namespace liminal
