#include "hosts/desktop/folder_store.hpp"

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

std::string FolderStore::set_aside(const std::string& name) { return set_file_aside(folder_ / name).string(); }

}  // namespace liminal
