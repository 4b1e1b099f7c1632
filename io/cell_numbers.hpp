#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "throng/io/decimal_marks.hpp"
#include "throng/io/text_lines.hpp"

namespace throng::detail {

/// Whether the cell is empty, or one of the likes of `NA`.
bool marks_missing(std::string_view cell);

/// A number with a decimal point or comma, or NaN for an empty cell and the likes of `NA`.
/// One that a double cannot hold comes back infinite.
std::optional<double> parse_cell(std::string_view cell);

inline bool is_text_cell(std::string_view cell) { return !parse_cell(cell); }

/// For a cell that `parse_cell` gives no finite number for: what follows "the cell is".
std::string_view fault_of_number(std::string_view cell);

/// Collects the numbers of one table, and sees to it that its commas and points mean one thing.
class cell_numbers {
public:
  explicit cell_numbers(char separator) : marks_(separator) {}

  void reserve(std::size_t count) { values_.reserve(count); }
  std::size_t size() const { return values_.size(); }

  /// Throws input_error for a cell that is neither finite nor missing.
  void append(const text_lines& at, std::span<const std::string_view> cells);

  /// Throws input_error if the commas may mark thousands as well as decimals.
  std::vector<double> finish() &&;

private:
  double read_unusual(const text_lines& at, std::string_view cell, std::size_t column);

  std::vector<double> values_;
  decimal_marks marks_;
};

}  // namespace throng::detail
