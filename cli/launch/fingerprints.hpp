#pragma once

#include <filesystem>
#include <string>

namespace throng::cli {

/// Tells this program from any other build of it: the linker's build id, or else `file_hash`.
std::string build_id();

/// 32 hex digits that cover the file's bytes. Throws `input_error` if it cannot be read.
std::string file_hash(const std::filesystem::path& path);

}  // namespace throng::cli
