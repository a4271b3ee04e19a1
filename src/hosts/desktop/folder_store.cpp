#include "hosts/desktop/folder_store.hpp"

#include <SDL3/SDL.h>
#include <unistd.h>

#include <cstdio>
#include <format>
#include <utility>

#include "formats/io.hpp"
#include "liminal/error.hpp"

namespace liminal {
namespace {

// The new file is whole and on the disk before it takes the old one's name.
void replace_file(const std::filesystem::path& file, std::string_view bytes) {
  const std::string draft = std::format("{}.{}.tmp", file.string(), getpid());
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> out(std::fopen(draft.c_str(), "wb"), std::fclose);
  if (out && std::fwrite(bytes.data(), 1, bytes.size(), out.get()) == bytes.size() && std::fflush(out.get()) == 0 &&
      fsync(fileno(out.get())) == 0 && std::rename(draft.c_str(), file.c_str()) == 0)
    return;
  const std::string cause = std::generic_category().message(errno);
  std::remove(draft.c_str());
  throw InputError(file.string(), "cannot write it: " + cause);
}

}  // namespace

std::filesystem::path user_folder() {
  const std::unique_ptr<char, void (*)(void*)> path(SDL_GetPrefPath("", "liminal"), SDL_free);
  if (!path) throw InputError("", std::string("there is no folder to save in: ") + SDL_GetError());
  return path.get();
}

std::filesystem::path program_folder() {
  const char* const path = SDL_GetBasePath();
  return path != nullptr ? path : ".";
}

std::filesystem::path unused_name(const std::filesystem::path& stem, std::string_view ending) {
  for (int number = 1;; ++number) {
    std::filesystem::path name = std::format("{}-{}{}", stem.string(), number, ending);
    if (std::error_code error; !std::filesystem::exists(name, error)) return name;
  }
}

std::optional<std::string> FolderStore::read(const std::string& name) {
  if (std::error_code error; !std::filesystem::exists(folder_ / name, error) && !error) return std::nullopt;
  return read_file(folder_ / name);
}

void FolderStore::write(const std::string& name, std::string bytes) {
  if (writing_.valid()) writing_.wait();
  auto earlier =
      std::exchange(writing_, std::async(std::launch::async, replace_file, folder_ / name, std::move(bytes)));
  if (earlier.valid()) earlier.get();
}

void FolderStore::finish() {
  if (writing_.valid()) writing_.get();
}

std::string FolderStore::set_aside(const std::string& name) {
  const std::filesystem::path aside = unused_name(folder_ / (name + ".kept"), "");
  std::error_code error;
  std::filesystem::rename(folder_ / name, aside, error);
  if (error) throw InputError(aside.string(), error.message());
  return aside.string();
}

}  // namespace liminal
