#include "throng/io/graphs/edge_weights.hpp"

#include <cmath>

#include <fmt/core.h>

#include "throng/io/tables/cells.hpp"
#include "throng/io/text/text_scan.hpp"

namespace throng::detail {

double read_weight(std::string_view cell, const text_position& at, decimal_marks& marks) {
  if (cell.empty()) return 1;
  const std::optional<double> weight = parse_cell(cell);
  if (weight && std::isfinite(*weight)) {
    marks.note(at, cell);
    return *weight;
  }
  if (marks_missing(cell)) return 1;
  at.fail(fmt::format("the weight {} is {}", quoted(cell), fault_of_number(cell)));
}

}  // namespace throng::detail
