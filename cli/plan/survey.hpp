#pragma once

#include <span>
#include <vector>

#include "throng/cli/plan/sampler.hpp"
#include "throng/cli/plan/size_parameter.hpp"

namespace throng::cli::planning {

/// The measurements behind a forecast. All but the first two may be empty.
struct survey {
  /// Nearly all of its memory is the process's own.
  sample smallest;
  /// Up to three, with the same steps, from small to large.
  std::vector<sample> by_size;
  /// One of those, and then ever longer runs of its size.
  std::vector<sample> by_steps = {};
  /// One thread, and then all cores.
  std::vector<sample> by_threads = {};
  /// One or two sizes, each in one space and in two, with a thread for each space.
  std::vector<sample> in_one_space = {};
  std::vector<sample> in_two_spaces = {};
};

struct survey_scope {
  bool other_machines = false;
  bool clusters = false;
};

/// Shares out the time for sampling, and takes the samples.
survey take_survey(std::span<const size_parameter> sizes, sampler& runs, survey_scope scope);

}  // namespace throng::cli::planning
