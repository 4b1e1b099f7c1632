#pragma once

#include <stop_token>

#include "throng/cli/sweep/folder.hpp"

namespace throng::cli::sweep {

/// Sees to it that what the folder holds of this sweep would come out the same now. If not, the
/// folder is given up as another sweep's.
void check_continuity(const brief& sweep, folder& out, const std::stop_token& halt);

}  // namespace throng::cli::sweep
