#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace throng::cli {

/// 32 hex digits that cover the file's bytes. Throws `input_error` if it cannot be read.
std::string file_hash(const std::filesystem::path& path);

/// Covers the size, both ends, and between them the file's share of the list's stretches.
std::string sampled_hash(const std::filesystem::path& path, std::uintmax_t bytes_of_list);

}  // namespace throng::cli
