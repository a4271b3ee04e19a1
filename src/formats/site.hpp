// A game as static files for a web host.
#pragma once

#include <filesystem>

#include "formats/pack.hpp"

namespace liminal {

/// Writes the files of the `runtime` folder and the pack: as a zip if `output` ends so, and otherwise as a folder.
/// Throws `InputError` when it cannot, or if that would write into a folder that holds something else.
void write_site(const std::filesystem::path& output, const std::filesystem::path& runtime, const Pack& pack);

}  // namespace liminal
