#pragma once

#include "throng/cli/plan/plan.hpp"

// The files that the `--write-*` flags ask for.
namespace throng::cli::planning {

/// Throws `input_error` if one cannot be written, or may not be. It goes ahead of sampling, so that
/// a slip costs no time.
void check_files_to_write(const plan_request& asked);

/// Leaves out those for which the plan has nothing to show.
void write_files(const plan& answer, const plan_request& asked, const model_description& model);

}  // namespace throng::cli::planning
