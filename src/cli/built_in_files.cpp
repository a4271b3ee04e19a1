#include "cli/built_in_files.hpp"

#include <algorithm>
#include <array>

#include "liminal/error.hpp"

namespace liminal::cli {

std::span<const BuiltInFile> built_in_files() {
  static constexpr auto kFiles = std::to_array<BuiltInFile>({
#include "built_in_files.inc"
  });
  return kFiles;
}

std::string_view built_in_text(std::string_view path) {
  const auto found = std::ranges::find(built_in_files(), path, &BuiltInFile::path);
  if (found == built_in_files().end()) throw InputError(std::string(path), "the program holds no such level");
  return found->text;
}

}  // namespace liminal::cli
