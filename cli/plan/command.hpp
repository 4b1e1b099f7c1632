#pragma once

#include <span>
#include <string>
#include <string_view>

#include "throng/cli/run.hpp"

namespace throng::cli {

/// The command `plan`. `model` is null if none was named, and `model_word` empty in a program with
/// one model. Returns the text for standard output; if nothing fits, prints that and throws.
std::string plan_command(const std::string& program, const named_model* model,
                         const std::string& model_word,
                         std::span<const std::string_view> flag_words);

}  // namespace throng::cli
