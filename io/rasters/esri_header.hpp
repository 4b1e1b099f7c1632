#pragma once

#include <optional>
#include <string_view>

#include "throng/io/raster.hpp"
#include "throng/io/text/text_lines.hpp"

namespace throng::detail {

struct esri_header {
  extent size;
  std::optional<georeference> location;
  /// The value that stands for a missing one.
  double no_data;
};

/// Whether the line is one of the header's keys and a value.
bool is_esri_header(std::string_view line);

/// Starts on the header's first line, and leaves the cursor on the first line of values.
esri_header read_esri_header(text_lines& lines);

}  // namespace throng::detail
