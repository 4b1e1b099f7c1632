#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "throng/cli/plan/sample.hpp"
#include "throng/cli/request/request.hpp"

namespace throng::cli::planning {

/// The arguments of `run` for a sample of that run. They name no other host, and no place to write
/// but `scratch`. A size with an empty value is left out.
std::vector<argument> sample_arguments(const request& run, const trial& wanted,
                                       const std::filesystem::path& scratch);

/// The run's flags that cost time, but which samples go without.
std::vector<std::string> unsampled_flags(const request& run);

}  // namespace throng::cli::planning
