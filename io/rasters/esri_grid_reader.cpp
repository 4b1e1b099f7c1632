#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include <fmt/core.h>

#include "throng/io/rasters/cell_numbers.hpp"
#include "throng/io/rasters/esri_header.hpp"
#include "throng/io/rasters/raster_formats.hpp"
#include "throng/io/tables/table_row.hpp"

namespace throng::detail {
namespace {

void blank_out(std::vector<double>& values, double no_data) {
  // The lowest float is a common mark, and is often rounded differently in header and cells.
  const double tolerance = std::abs(no_data) > 1e38 ? std::abs(no_data) * 1e-5 : 0;
  std::ranges::replace_if(
      values, [=](double value) { return std::abs(value - no_data) <= tolerance; },
      std::numeric_limits<double>::quiet_NaN());
}

/// Line breaks mean nothing in this format. But where a file has a line to a row, they show which
/// row is damaged, even if another makes up for it.
class row_watch {
public:
  explicit row_watch(extent size) : size_(size) {}

  void note(const text_lines& at, std::size_t values) {
    ++lines_;
    if (first_odd_ || std::cmp_equal(values, size_.width)) return;
    first_odd_ = at;
    odd_values_ = values;
    follows_whole_row_ = lines_ > 1;
  }

  void check(bool is_total_right) const {
    if (!first_odd_ || std::cmp_not_equal(lines_, size_.height)) return;
    if (is_total_right && !follows_whole_row_) return;
    first_odd_->fail(
        fmt::format("the row has {} values, but ncols is {}", odd_values_, size_.width));
  }

private:
  extent size_;
  std::size_t lines_ = 0;
  std::optional<text_lines> first_odd_;
  std::size_t odd_values_ = 0;
  bool follows_whole_row_ = false;
};

}  // namespace

raster read_esri_grid(text_lines& lines, std::size_t file_bytes) {
  const auto [size, location, no_data] = read_esri_header(lines);
  const auto width = static_cast<std::size_t>(size.width);
  table_row row(lines.whole_line());
  cell_numbers numbers(row.separator());
  numbers.reserve(std::min<std::size_t>(size.area(), file_bytes / 2));
  row_watch rows(size);
  do {
    row.split(lines.whole_line());
    // Empty cells at the end are missing values if they complete a row, and padding otherwise.
    const bool is_whole_row = row.filled().size() <= width && row.cells().size() >= width;
    const auto cells = is_whole_row ? row.cells().first(width) : row.filled();
    numbers.append(lines, cells);
    rows.note(lines, cells.size());
  } while (next_table_line(lines));

  rows.check(numbers.size() == size.area());
  if (numbers.size() != size.area()) {
    lines.fail(fmt::format("the file has {} values, but its header calls for {}x{} = {}",
                           numbers.size(), size.width, size.height, size.area()));
  }
  raster grid{size, std::move(numbers).finish(), location};
  blank_out(grid.values, no_data);
  return grid;
}

}  // namespace throng::detail
