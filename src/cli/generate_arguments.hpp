// The arguments that shape a generated level.
#pragma once

#include "cli/command_line.hpp"
#include "liminal/generate.hpp"

namespace liminal::cli {

void declare_generating(Arguments& arguments, GenerateOptions& options);

/// A whole number that fits in 32 bits.
bool read_seed(std::string_view text, std::uint32_t& seed);

/// `kind` is "voronoi", "backrooms", or "endless" for the blocks round the start.
Plan generate_plan(const std::string& kind, const GenerateOptions& options);

}  // namespace liminal::cli
