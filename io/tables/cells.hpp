#pragma once

#include <charconv>
#include <limits>
#include <optional>
#include <string_view>

namespace throng::detail {

/// A number in C's spelling, with nothing around it. One that a double cannot hold is infinite.
inline std::optional<double> parse_with_point(std::string_view cell) {
  // from_chars leaves the value alone when it is out of range.
  double value = std::numeric_limits<double>::infinity();
  const char* const end = std::from_chars(cell.begin(), cell.end(), value).ptr;
  return end == cell.end() && !cell.empty() ? std::optional(value) : std::nullopt;
}

/// Whether the cell is empty, or one of the likes of `NA`.
bool marks_missing(std::string_view cell);

/// Such as `#REF!`.
bool starts_with_spreadsheet_error(std::string_view text);

/// A number with a decimal point or comma, or NaN for an empty cell and the likes of `NA`.
/// One that a double cannot hold comes back infinite.
std::optional<double> parse_cell(std::string_view cell);

inline bool is_text_cell(std::string_view cell) { return !parse_cell(cell); }

/// For a cell that `parse_cell` gives no finite number for: what follows "the cell is".
std::string_view fault_of_number(std::string_view cell);

}  // namespace throng::detail
