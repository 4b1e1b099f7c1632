#pragma once

#include "throng/cli/request/command_line.hpp"
#include "throng/cli/sweep/inputs.hpp"
#include "throng/cli/sweep/run_matrix.hpp"

namespace throng::cli::sweep {

/// All that a sweep's command comes to, before anything runs.
struct brief {
  /// Throws `input_error` for a bad flag, design or value.
  brief(const invocation& called, const named_model& chosen,
        std::span<const std::string_view> words);

  const invocation& call;
  const named_model& model;
  const sweep_request asked;
  const run_matrix matrix;
  /// What the model declares, in the first run.
  const model_description declared;
  const input_set inputs;
};

}  // namespace throng::cli::sweep
