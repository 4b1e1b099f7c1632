#pragma once

#include <span>
#include <string>
#include <string_view>

#include "throng/cli/run.hpp"

namespace throng::cli {

/// A line for each model.
std::string model_list(std::span<const named_model> models, std::string_view indent = "");

/// The commands of a program with several models, the models, and the runner's flags.
std::string program_help(std::string_view program, std::span<const named_model> models);

/// The model's parameters and default steps, then the runner's flags. `command` is what the user
/// types before the flags.
std::string model_help(std::string_view command, const named_model& model);

/// The same with the flags of a sweep.
std::string sweep_help(std::string_view command, const named_model& model);

/// The same with the flags of a plan.
std::string plan_help(std::string_view command, const named_model& model);
std::string plan_help_without_model(std::string_view command);

}  // namespace throng::cli
