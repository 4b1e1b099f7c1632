#pragma once

#include <cstddef>

#include "throng/io/raster.hpp"
#include "throng/io/text/text_lines.hpp"

namespace throng::detail {

// Each reader starts on the cursor's current line and reads to the end of the file.
raster read_esri_grid(text_lines& lines, std::size_t file_bytes);
/// `above` is a cursor before the first line of the file.
raster read_plain_grid(text_lines& lines, text_lines above);

}  // namespace throng::detail
