#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace throng::cli {

/// The ssh destination of each space, in order. A host counts once for each line that names it, or
/// as often as its `slots=N` says. Throws `input_error` with file, line and cause.
std::vector<std::string> read_host_file(const std::string& path);

/// A destination without its user.
std::string_view machine_of(std::string_view destination);

}  // namespace throng::cli
