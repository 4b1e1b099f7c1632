#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "throng/io/text/line_stream.hpp"

namespace throng::detail {

/// Where a sheet's header is, and what parts its cells.
struct sheet_header {
  std::size_t line = 0;
  /// A line feed if there is one column.
  char separator = '\n';
  /// Whether a `sep=` line comes first, which a spreadsheet does not show as a row.
  bool is_separator_declared = false;
};

/// Looks ahead for the first line that names a known column. Throws input_error if none does.
sheet_header find_sheet_header(line_stream& lines,
                               const std::function<bool(std::string_view)>& is_known_column);

}  // namespace throng::detail
