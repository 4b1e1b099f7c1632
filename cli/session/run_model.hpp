#pragma once

#include <span>
#include <string>
#include <string_view>

#include "throng/cli/request/command_line.hpp"
#include "throng/cli/request/named_model.hpp"

namespace throng::cli {

/// Runs a model as the flags ask: alone, as one space of a job, or by launching one. Returns the
/// text for standard output.
std::string run_model(const invocation& call, const named_model& model,
                      std::span<const std::string_view> flag_words);

}  // namespace throng::cli
