#pragma once

#include <optional>
#include <span>
#include <vector>

#include "throng/cli/plan/sampler.hpp"
#include "throng/cli/plan/size_parameter.hpp"

namespace throng::cli::planning {

/// The steps of the run being planned. None if it goes on until it is quiet.
std::optional<std::uint64_t> planned_steps(const sampler& runs);

/// As much of a processor's last cache as one program can count on.
inline constexpr double cache_bytes = 32 << 20;

/// Brief runs of ever larger size, for as long as the limits leave room to repeat the next. They
/// have the same steps, and there are two or more unless one has the whole size. Throws if the
/// model fails, or if not even so few fit.
std::vector<sample> climb_sizes(std::span<const size_parameter> sizes, sampler& runs);

}  // namespace throng::cli::planning
