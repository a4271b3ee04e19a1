// Maps from the Tiled editor. docs/tiled.md gives the rules.
#pragma once

#include <filesystem>

#include "liminal/plan.hpp"

namespace liminal::tiled {

Plan import_map(std::string_view text, const std::filesystem::path& file);

}  // namespace liminal::tiled
