#pragma once

#include <string_view>

#include "throng/cli/request/request.hpp"

namespace throng::cli {

// Whether a request suits its model. Each throws `input_error` if not.

inline constexpr std::string_view checkpoints_need_steps =
    "checkpoints need the step clock, not the real one";

/// None of the runner's flags may hide a parameter.
void check_parameter_names(const model_description& model);

/// The request with the model's clock, under which it must be able to have the checkpoints that it
/// asks for.
request fitted_to(const named_model& model, request asked);

/// A flag may not ask for records that the run would not write.
void check_records(const request& in_force, const simulation& run);

}  // namespace throng::cli
