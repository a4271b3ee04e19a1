// The arguments that shape a generated level.
#pragma once

#include "cli/command_line.hpp"
#include "liminal/generate.hpp"

namespace liminal::cli {

void declare_generating(Arguments& arguments, GenerateOptions& options);

/// `kind` is "voronoi", "backrooms", or "endless" for the blocks round the start.
Plan generate_plan(const std::string& kind, const GenerateOptions& options);

}  // namespace liminal::cli
