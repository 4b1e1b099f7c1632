#include "throng/io/tables/cells.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "throng/io/tables/shown_number.hpp"
#include "throng/io/text/text_scan.hpp"

namespace throng::detail {
namespace {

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

bool starts_with_spreadsheet_error(std::string_view text) {
  return std::ranges::any_of(
      std::array{"#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"},
      [text](std::string_view error) { return text.starts_with(error); });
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

}  // namespace throng::detail
