#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "throng/cli/request/request.hpp"
#include "throng/engine/arguments.hpp"

namespace throng::cli {

using detail::last_named;

/// How this process was called.
struct invocation {
  /// The name that leads its messages.
  std::string program;
  /// As typed.
  std::string_view path;
  std::vector<std::string_view> words;
};

/// True for `--help` and `-h`.
bool is_help(std::string_view word);

/// Reads `--name value`, `--name=value` and bare `--name`, in order, whatever the names. A bare
/// switch of the runner's has the value "true", and any other bare name "".
std::vector<argument> read_flags(std::span<const std::string_view> words);

/// Throws `input_error` if several words have followed the flag.
void require_one_value(const argument& typed);

/// What follows the news that a signal has halted the run; empty if none can.
std::string how_to_go_on(const invocation& call, const request& asked);

}  // namespace throng::cli
