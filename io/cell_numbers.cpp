#include "throng/io/cell_numbers.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <utility>

#include <fmt/core.h>

#include "throng/io/raster.hpp"
#include "throng/io/shown_number.hpp"
#include "throng/io/text_scan.hpp"

namespace throng::detail {
namespace {

std::optional<double> parse_with_point(std::string_view cell) {
  // from_chars leaves the value alone when it is out of range.
  double value = std::numeric_limits<double>::infinity();
  const char* const end = std::from_chars(cell.begin(), cell.end(), value).ptr;
  return end == cell.end() && !cell.empty() ? std::optional(value) : std::nullopt;
}

std::optional<double> parse_with_comma(std::string_view cell) {
  std::array<char, 64> copy;
  if (cell.size() > copy.size() || cell.starts_with(',') || cell.ends_with(',')) return {};
  std::ranges::replace_copy(cell, copy.begin(), ',', '.');
  return parse_with_point({copy.data(), cell.size()});
}

}  // namespace

bool marks_missing(std::string_view cell) {
  return std::ranges::any_of(std::array{"", "na", "n/a", "#n/a", "null"},
                             [cell](std::string_view mark) { return is_word(cell, mark); });
}

std::optional<double> parse_cell(std::string_view cell) {
  if (cell.size() > 1 && cell[0] == '+' && cell[1] != '-') cell.remove_prefix(1);
  if (cell.find(',') != std::string_view::npos) return parse_with_comma(cell);
  if (const auto value = parse_with_point(cell)) return value;
  if (marks_missing(cell)) return std::numeric_limits<double>::quiet_NaN();
  return std::nullopt;
}

std::string_view fault_of_number(std::string_view cell) {
  if (std::isinf(parse_cell(cell).value_or(0))) return "infinite or out of range";
  const bool is_formatted = in_c_spelling(cell, '.') || in_c_spelling(cell, ',');
  return is_formatted ? "formatted; save plain numbers, with no mark for thousands or per cent"
                      : "not a number";
}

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
