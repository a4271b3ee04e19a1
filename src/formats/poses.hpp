#pragma once

#include <filesystem>
#include <vector>

#include "liminal/plan.hpp"

namespace liminal {

/// Reads rows of x, y and angle, in zone 0. A header may name the columns in any order. Throws `InputError`.
std::vector<Plan::Place> read_poses(const std::filesystem::path& file);

}  // namespace liminal
