#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "throng/cli/request/recording.hpp"
#include "throng/engine/simulation.hpp"

namespace throng {

/// Runs a simulation as `do_all` or, given no `steps`, as `run_until_quiet` does, and records it
/// into a folder that exists. Every space calls this, and the one that names a folder writes.
/// Returns the names of the files.
std::vector<std::string> record(simulation& run, std::optional<std::uint64_t> steps,
                                const std::optional<std::string>& folder,
                                const recording& plan = {});

}  // namespace throng
