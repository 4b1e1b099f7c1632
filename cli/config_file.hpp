#pragma once

#include <span>
#include <string>
#include <vector>

#include "throng/schedulers/settings.hpp"

namespace throng::cli {

/// The keys of a TOML file and of its `[parameters]` table, in the order written, with their values
/// as they would be typed. A key that is one of `names` but for `_` and `-` takes that name.
std::vector<argument> read_config_file(const std::string& path, std::span<const std::string> names);

}  // namespace throng::cli
