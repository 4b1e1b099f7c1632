#pragma once

#include <cstddef>
#include <string>

namespace throng::detail {

/// Throws input_error with the path and what `errno` says.
[[noreturn]] void throw_unreadable(const std::string& path);

/// The whole of a file or a pipe. Throws input_error if it cannot be read or is too large.
std::string read_file(const std::string& path, std::size_t max_bytes);
/// The same, but one that starts as UTF-16 or binary data is refused before the rest is read.
std::string read_text_file(const std::string& path, std::size_t max_bytes);

}  // namespace throng::detail
