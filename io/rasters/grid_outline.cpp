#include "throng/io/rasters/grid_outline.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include <fmt/core.h>

namespace throng::detail {

void grid_outline::add_row(const text_lines& at, const table_row& row) {
  const auto refuse = [&](std::size_t here, std::size_t line, std::size_t there) {
    at.fail(fmt::format("the row has {} values, but line {} has {}", here, line, there));
  };
  const std::size_t length = row.cells().size();
  const auto filled = row.filled();
  if (length < filled_cells_.size()) refuse(length, longest_line_, filled_cells_.size());
  if (row_lengths_.empty() || length < shortest_length_) {
    shortest_line_ = at.number();
    shortest_length_ = length;
  }
  if (filled.size() > shortest_length_) refuse(filled.size(), shortest_line_, shortest_length_);
  if (filled.size() > filled_cells_.size()) {
    longest_line_ = at.number();
    filled_cells_.resize(filled.size());
  }
  for (std::size_t x = 0; x < filled.size(); ++x) filled_cells_[x] += filled[x].empty() ? 0U : 1U;
  row_lengths_.push_back(length);
}

void grid_outline::add_empty_row(const text_lines& at) {
  if (!first_empty_row_) first_empty_row_ = at;
}

/// Once an empty cell within the grid means a missing value, so may a row or a column of them.
void grid_outline::check_padding(std::size_t left) const {
  const auto is_full = [this](std::size_t count) { return count == row_lengths_.size(); };
  const auto columns = std::span(filled_cells_).subspan(left);
  if (std::ranges::all_of(columns, is_full)) return;
  const auto refuse = [](const text_lines& at, std::string_view what) {
    at.fail(
        fmt::format("{} is empty, and may be padding or missing values; remove it, or write NA "
                    "in it",
                    what));
  };
  if (first_empty_row_) refuse(*first_empty_row_, "the row");
  const auto empty =
      static_cast<std::size_t>(std::ranges::find(filled_cells_, 0U) - filled_cells_.begin());
  if (empty < shortest_length_) refuse(top_, fmt::format("column {}", empty + 1));
}

raster grid_outline::crop(std::vector<double> values) const {
  if (filled_cells_.empty()) top_.fail("the file holds no row of numbers");
  std::size_t left = 0;
  while (filled_cells_[left] == 0) ++left;
  check_padding(left);

  const std::size_t width = filled_cells_.size() - left;
  std::size_t from = left;
  std::size_t kept = 0;
  for (const std::size_t length : row_lengths_) {
    if (from != kept) std::copy(&values[from], &values[from] + width, &values[kept]);
    from += length;
    kept += width;
  }
  values.resize(kept);
  const extent size{static_cast<std::int32_t>(width),
                    static_cast<std::int32_t>(row_lengths_.size())};
  return {size, std::move(values), std::nullopt};
}

}  // namespace throng::detail
