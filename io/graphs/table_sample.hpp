#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "throng/io/text/line_stream.hpp"

namespace throng::detail {

struct sampled_row {
  text_position at;
  /// Without the empty ones at the end.
  std::vector<std::string> cells;

  std::size_t width() const { return cells.size(); }
  /// Empty past the last.
  std::string_view operator[](std::size_t column) const {
    return column < width() ? std::string_view(cells[column]) : "";
  }
  /// Whether the first two cells are whole numbers.
  bool starts_with_ids() const;
};

/// The first rows of a table, by which its layout is told.
struct table_sample {
  /// No header lies below so many titles.
  static constexpr std::size_t max_titles = 20;
  /// The separator that leaves each line in one cell.
  static constexpr char no_separator = '\n';

  /// Reads ahead, and leaves out comments and empty rows.
  table_sample(line_stream& lines, char cell_separator);

  char separator;
  std::vector<sampled_row> rows;
};

/// A sample for each separator in use, the likeliest first. If none fits, that is blanks.
std::vector<table_sample> sample_table(line_stream& lines);

/// Whether the first column could number the rows.
bool start_with_distinct_numbers(std::span<const sampled_row> rows);

/// Moves to the last of the comments and empty rows at the top.
void skip_table_comments(line_stream& lines);

/// The letters and digits of a column's name, in lower case.
std::string column_word(std::string_view cell);

}  // namespace throng::detail
