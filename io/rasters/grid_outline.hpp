#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "throng/io/raster.hpp"
#include "throng/io/tables/table_row.hpp"
#include "throng/io/text/text_lines.hpp"

namespace throng::detail {

/// Finds the rectangle that a table without a header fills, apart from the empty cells that a
/// spreadsheet saves around it.
class grid_outline {
public:
  /// `top` is the first row, which must be added too.
  explicit grid_outline(const text_lines& top) : top_(top) {}

  /// Throws input_error if the table has become ragged.
  void add_row(const text_lines& at, const table_row& row);
  void add_empty_row(const text_lines& at);

  /// Takes a value for each cell that was added. Throws input_error if empty cells may be either
  /// padding or missing values.
  raster crop(std::vector<double> values) const;

private:
  void check_padding(std::size_t left) const;

  text_lines top_;
  std::optional<text_lines> first_empty_row_;
  std::vector<std::size_t> row_lengths_;
  std::size_t shortest_line_ = 0;
  std::size_t shortest_length_ = 0;
  /// By column, up to the last that holds anything.
  std::vector<std::size_t> filled_cells_;
  std::size_t longest_line_ = 0;
};

}  // namespace throng::detail
