#pragma once

#include <string>

#include "throng/cli/launch/invitation.hpp"

namespace throng::cli {

struct batch_task {
  seat place;
  /// The same in all tasks of a job and, where the system has ids, in no other. Fit for a file
  /// name.
  std::string job;
};

/// What Open MPI, a PMI launcher or Slurm has put in the environment. Throws `input_error` if none
/// of them started this process.
batch_task this_batch_task();

/// Whether one of them has started this process as rank 0, and others beside it.
bool is_first_of_several_tasks();

}  // namespace throng::cli
