#pragma once

#include <vector>

#include "throng/cli/plan/sampler.hpp"
#include "throng/cli/plan/size_parameter.hpp"

namespace throng::cli::planning {

/// Which of the candidates are the model's size. Extents and graphs are, if the model takes smaller
/// ones. A whole number is if tiny runs show that it adds actors or mail to what the others make,
/// rather than multiplying that or leaving it alone.
std::vector<size_parameter> find_size(std::vector<size_parameter> candidates, sampler& runs);

}  // namespace throng::cli::planning
