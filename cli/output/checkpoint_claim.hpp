#pragma once

#include <filesystem>
#include <optional>

#include "throng/cli/system/lock_file.hpp"

namespace throng::cli {

/// Makes the folder and keeps other runs out while `lock` lasts. Throws `input_error` if it cannot.
void claim_checkpoint_folder(const std::filesystem::path& folder, std::optional<lock_file>& lock);

}  // namespace throng::cli
