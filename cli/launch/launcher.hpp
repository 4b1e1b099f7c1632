#pragma once

#include "throng/cli/request/command_line.hpp"
#include "throng/cli/request/request.hpp"

namespace throng::cli {

/// Added to the command line of a process that a launcher starts.
inline constexpr std::string_view launched_flag = "--launched";

/// Starts the spaces of `--spaces` or `--hosts`, passes on what they print, and returns when they
/// are gone. If the job fails, it throws the first cause as an `input_error` or a `run_error`; if a
/// signal halts it, `halted`.
void launch(const invocation& call, const request& asked);

}  // namespace throng::cli
