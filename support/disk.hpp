#pragma once

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "throng/support/descriptor.hpp"
#include "throng/support/transfer.hpp"

// System calls that throw `std::system_error`.
namespace throng::detail {

descriptor open_file(const std::filesystem::path& path, int flags);

/// Without this, a power cut could keep a file's new name and lose its bytes, or a folder's entry.
void flush_to_disk(const std::filesystem::path& path);

/// With any above it, unless it exists.
void make_folder(const std::filesystem::path& path);

}  // namespace throng::detail
