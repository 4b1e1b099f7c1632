#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "throng/io/rasters/cell_numbers.hpp"
#include "throng/io/rasters/grid_outline.hpp"
#include "throng/io/rasters/raster_formats.hpp"
#include "throng/io/tables/table_row.hpp"
#include "throng/io/text/text_scan.hpp"

namespace throng::detail {
namespace {

/// Whether the top row or the left column numbers the others. `at(i, 0)` runs along it, and
/// `at(i, 1)` beside it.
bool is_numbering(std::int32_t length, auto at) {
  const auto rises_evenly = [&](std::int32_t from, std::int32_t line, double step) {
    for (std::int32_t i = from + 1; i < length; ++i) {
      if (!(std::abs(at(i, line) - at(i - 1, line) - step) < 1e-9)) return false;
    }
    return true;
  };
  const auto counts_from = [&](std::int32_t i) {
    return (at(i, 0) == 0 || at(i, 0) == 1) && rises_evenly(i, 0, 1);
  };
  if (std::isnan(at(0, 0))) return length >= 3 && counts_from(1);
  // A short run is likely to be chance, and a run beside another to be a gradient.
  return length >= 4 && counts_from(0) && !rises_evenly(0, 1, at(1, 1) - at(0, 1));
}

void refuse_numbering(const text_lines& top, const raster& grid) {
  const auto [width, height] = grid.size;
  if (width < 2 || height < 2) return;
  const auto refuse = [&](std::string_view what) {
    top.fail(fmt::format("{}; remove it, or if it is data, put 'ncols {}' and 'nrows {}' above",
                         what, grid.size.width, grid.size.height));
  };
  if (is_numbering(width, [&](int x, int y) { return grid[{x, y}]; })) {
    refuse("the first row looks like column numbers");
  }
  if (is_numbering(height, [&](int y, int x) { return grid[{x, y}]; })) {
    refuse("the first column looks like row numbers");
  }
}

}  // namespace

raster read_plain_grid(text_lines& lines, text_lines above) {
  const text_lines top = lines;
  table_row row(lines.whole_line());
  cell_numbers numbers(row.separator());
  grid_outline outline(top);
  while (above.next() && above.number() < top.number()) {
    if (is_empty_record(above.line())) outline.add_empty_row(above);
  }
  do {
    if (is_table_comment(lines.line())) continue;
    if (is_empty_record(lines.line())) {
      outline.add_empty_row(lines);
      continue;
    }
    row.split(lines.whole_line());
    numbers.append(lines, row.cells());
    outline.add_row(lines, row);
  } while (lines.next());

  raster grid = outline.crop(std::move(numbers).finish());
  refuse_numbering(top, grid);
  return grid;
}

}  // namespace throng::detail
