#pragma once

#include "throng/cli/plan/bounded_process.hpp"
#include "throng/cli/plan/sample.hpp"
#include "throng/cli/system/failure.hpp"

// What the process of a sample has said.
namespace throng::cli::planning {

/// From the output of `run --json`. Nothing if the process failed, or ended without that.
std::optional<sample> read_sample(const process_end& end, const trial& asked);

/// Why there is no sample, for a process that ended by itself.
failure read_failure(const process_end& end);

}  // namespace throng::cli::planning
