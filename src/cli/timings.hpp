#pragma once

#include "cli/command_line.hpp"

namespace liminal::cli {

/// `frames`, `mean_ms`, `median_ms` and `p99_ms`, of at least one time.
std::vector<Figure> figures_of(std::vector<double> milliseconds);

}  // namespace liminal::cli
