#pragma once

#include <string>

#include "throng/io/bit_image.hpp"

namespace throng {

/// Saves a 1-bit grayscale PNG with one pixel a cell, white where it is set.
/// Throws std::runtime_error with the path and the cause.
void write_png(const std::string& path, const bit_image& board);

}  // namespace throng
