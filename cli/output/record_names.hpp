#pragma once

#include <string>

#include "throng/engine/simulation.hpp"

namespace throng {

/// Whether `record` could write a file of this name.
bool is_recorded_as(const simulation& run, const std::string& file_name);

}  // namespace throng
