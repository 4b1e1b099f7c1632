#include "throng/io/rasters/cell_numbers.hpp"

#include <cmath>
#include <optional>
#include <utility>

#include <fmt/core.h>

#include "throng/io/raster.hpp"
#include "throng/io/tables/cells.hpp"
#include "throng/io/text/text_scan.hpp"

namespace throng::detail {

void cell_numbers::append(const text_lines& at, std::span<const std::string_view> cells) {
  if (values_.size() + cells.size() > raster::max_cells) {
    at.fail(fmt::format("the raster has more than {} cells", raster::max_cells));
  }
  for (std::size_t column = 0; column < cells.size(); ++column) {
    const std::optional<double> plain = parse_with_point(cells[column]);
    values_.push_back(plain && !std::isinf(*plain) ? *plain
                                                   : read_unusual(at, cells[column], column));
  }
  if (marks_.has_point() || at.line().find('.') == std::string_view::npos) return;
  for (const std::string_view cell : cells) marks_.note(at.position(), cell);
}

double cell_numbers::read_unusual(const text_lines& at, std::string_view cell, std::size_t column) {
  const std::optional<double> value = parse_cell(cell);
  if (!value || std::isinf(*value)) {
    at.fail(fmt::format("{} in column {} is {}", quoted(cell), column + 1, fault_of_number(cell)));
  }
  marks_.note(at.position(), cell);
  return *value;
}

std::vector<double> cell_numbers::finish() && {
  marks_.check();
  return std::move(values_);
}

}  // namespace throng::detail
