#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "throng/io/tables/decimal_marks.hpp"
#include "throng/io/text/text_lines.hpp"

namespace throng::detail {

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
