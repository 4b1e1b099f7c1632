#pragma once

#include <span>
#include <string>
#include <string_view>

#include "throng/cli/request/command_line.hpp"
#include "throng/cli/request/named_model.hpp"

namespace throng::cli {

/// The command `sweep`. Returns what to print, unless a run has failed: then it prints that itself,
/// and throws.
std::string run_sweep(const invocation& call, const named_model& model,
                      std::span<const std::string_view> flag_words);

}  // namespace throng::cli
