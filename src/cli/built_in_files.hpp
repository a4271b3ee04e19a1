// The files of levels/ that are part of the program, so that the game opens from any folder.
#pragma once

#include <span>
#include <string_view>

namespace liminal::cli {

struct BuiltInFile {
  std::string_view path;  ///< such as "game/game.toml"
  std::string_view text;
};

std::span<const BuiltInFile> built_in_files();

/// Throws `InputError` if there is no such file.
std::string_view built_in_text(std::string_view path);

}  // namespace liminal::cli
