#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "throng/schedulers/settings.hpp"

namespace throng::cli {

/// True for `--help` and `-h`.
bool is_help(std::string_view word);

/// Reads `--name value`, `--name=value` and bare `--name`, in order, whatever the names. A bare
/// switch of the runner's has the value "true", and any other bare name "".
std::vector<argument> read_flags(std::span<const std::string_view> words);

}  // namespace throng::cli
