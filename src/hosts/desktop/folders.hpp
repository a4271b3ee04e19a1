#pragma once

#include <filesystem>

namespace liminal {

/// The platform's usual folder for what the player stores. Throws `InputError` if it cannot be made.
std::filesystem::path user_folder();

std::filesystem::path program_folder();

}  // namespace liminal
