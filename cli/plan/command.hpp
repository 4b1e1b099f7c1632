#pragma once

#include <span>
#include <string>
#include <string_view>

#include "throng/cli/request/command_line.hpp"
#include "throng/cli/request/named_model.hpp"

namespace throng::cli {

/// The command `plan`. Returns the text for standard output; if nothing fits, prints that and
/// throws.
std::string plan_model(const invocation& call, const named_model& model,
                       std::span<const std::string_view> flag_words);

/// The same from timings alone.
std::string plan_without_model(const invocation& call,
                               std::span<const std::string_view> flag_words);

}  // namespace throng::cli
