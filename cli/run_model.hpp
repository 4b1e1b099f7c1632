#pragma once

#include <span>
#include <string>
#include <string_view>

#include "throng/cli/run.hpp"

namespace throng::cli {

/// Runs a model as the flags ask and fills its output folder. Returns the text for standard output.
std::string run_model(const named_model& model, std::span<const std::string_view> flag_words);

}  // namespace throng::cli
