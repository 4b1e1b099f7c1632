#pragma once

#include <string>

namespace throng::detail {

/// Throws `input_error` if a file of a classic format is shorter than its header says. The library
/// would read the rest as zeros, and does not tell where a variable lies. Other files pass.
void require_whole_if_classic(const std::string& path);

}  // namespace throng::detail
