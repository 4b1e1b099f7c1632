#pragma once

#include <string>

namespace throng::cli {

/// Tells this program from any other build of it: the linker's build id, or else `file_hash`.
std::string build_id();

}  // namespace throng::cli
