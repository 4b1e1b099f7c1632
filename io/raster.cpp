#include "throng/io/raster.hpp"

#include <algorithm>
#include <functional>

#include <fmt/core.h>

#include "throng/io/rasters/esri_header.hpp"
#include "throng/io/rasters/raster_formats.hpp"
#include "throng/io/tables/cells.hpp"
#include "throng/io/tables/table_row.hpp"
#include "throng/io/text/text_scan.hpp"
#include "throng/io/text/whole_file.hpp"

namespace throng {
namespace detail {
namespace {

constexpr std::size_t max_raster_bytes = std::size_t{4} << 30;

[[noreturn]] void refuse_as_row(const text_lines& at, const table_row& row) {
  const std::string_view word = *std::ranges::find_if(row.cells(), is_text_cell);
  at.fail(fmt::format("{} is not a number; remove any row labels, and put # before a title",
                      quoted(word)));
}

/// Whether the cells could be names, rather than numbers with a flaw or marks for missing ones.
bool are_names(std::span<const std::string_view> cells) {
  const auto is_name = [](std::string_view cell) {
    return cell.empty() || (is_text_cell(cell) && (is_letter(cell[0]) || (cell[0] & 0x80) != 0));
  };
  return std::ranges::all_of(cells, is_name) &&
         (cells.size() == 1 ||
          std::ranges::adjacent_find(cells, std::not_equal_to{}) != cells.end());
}

/// To skip a damaged row would shift the whole map, so a line as wide as the grid must be names.
void check_titles(text_lines titles, const text_lines& grid) {
  const table_row first(grid.whole_line());
  table_row title = first;
  while (next_table_line(titles) && titles.number() < grid.number()) {
    title.split(titles.whole_line());
    if (title.filled().size() != first.filled().size()) continue;
    if (!are_names(title.filled())) refuse_as_row(titles, title);
    if (title.cells().front().empty() && !first.cells().front().empty()) {
      titles.fail("the first column has no name, so it looks like row labels; remove it");
    }
  }
}

/// Skips titles, and tells the format by the line after them.
raster read_any_raster_format(text_lines lines, std::size_t file_bytes) {
  const text_lines top = lines;
  while (next_table_line(lines)) {
    if (is_esri_header(lines.line())) return read_esri_grid(lines, file_bytes);
    const table_row row(lines.whole_line());
    if (row.words() == 0) {
      check_titles(top, lines);
      return read_plain_grid(lines, top);
    }
    if (row.values() > row.words()) refuse_as_row(lines, row);
  }
  lines.fail(lines.number() == 0 ? "the file is empty" : "the file holds no row of numbers");
}

}  // namespace
}  // namespace detail

raster parse_raster(std::string_view text, std::string_view file_name) {
  return detail::read_any_raster_format({text, file_name}, text.size());
}

raster read_raster(const std::string& path) {
  return parse_raster(detail::read_text_file(path, detail::max_raster_bytes), path);
}

}  // namespace throng
