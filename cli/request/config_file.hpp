#pragma once

#include <string>
#include <vector>

#include "throng/schedulers/settings.hpp"

namespace throng::cli {

/// The keys of a TOML file and of its `[parameters]` table, in the order written, with their values
/// as they would be typed.
std::vector<argument> read_config_file(const std::string& path);

}  // namespace throng::cli
