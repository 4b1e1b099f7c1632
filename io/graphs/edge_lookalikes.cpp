#include "throng/io/graphs/edge_lookalikes.hpp"

#include <algorithm>
#include <set>

#include "throng/io/tables/cells.hpp"
#include "throng/io/text/text_scan.hpp"

namespace throng::detail {
namespace {

bool is_adjacency_matrix(std::span<const sampled_row> rows, std::size_t labels) {
  // The sample holds only the top of a matrix this large.
  constexpr std::size_t large_side = 50;
  if (rows.size() < 3) return false;
  const std::size_t side = rows[0].width() - std::min(labels, rows[0].width());
  if (side < rows.size() || (side > rows.size() && side < large_side)) return false;

  bool is_binary = true;
  bool is_hollow = true;
  // Three edges such as `1 2 3`, `2 3 4` and `3 4 5` are symmetric by chance.
  bool is_symmetric = side > 3;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (rows[row].width() != labels + side) return false;
    for (std::size_t column = 0; column < rows.size(); ++column) {
      const std::string_view cell = rows[row][labels + column];
      const std::optional<double> value = parse_cell(cell);
      if (!value) return false;
      is_binary = is_binary && (*value == 0 || *value == 1);
      is_hollow = is_hollow && (row != column || *value == 0);
      is_symmetric = is_symmetric && cell == rows[column][labels + row];
    }
  }
  return is_binary || is_hollow || is_symmetric;
}

}  // namespace

void refuse_adjacency_matrix(std::span<const sampled_row> rows) {
  if (is_adjacency_matrix(rows, 0) || is_adjacency_matrix(rows, 1)) {
    rows[0].at.fail(
        "this looks like an adjacency matrix; write an edge on each line, below a header that "
        "names the source and the target");
  }
}

void refuse_adjacency_list(std::span<const sampled_row> rows) {
  const auto is_whole = [](const std::string& cell) { return parse_digits(cell).has_value(); };
  std::set<std::size_t> widths;
  for (const sampled_row& row : rows) {
    if (!std::ranges::all_of(row.cells, is_whole)) return;
    widths.insert(row.width());
  }
  // Rows of two cells and of three are edges with and without a weight.
  if (widths.size() < 2 || *widths.rbegin() < 4) return;
  const auto widest = std::ranges::max_element(rows, {}, &sampled_row::width);
  const bool is_ragged = widths.size() > 2;
  if ((is_ragged && widest->width() > 4) ||
      ((is_ragged || widest == rows.begin()) && start_with_distinct_numbers(rows))) {
    widest->at.fail(
        "this looks like a list of neighbors; write an edge on each line, name the columns in a "
        "header, or name a METIS file *.graph");
  }
}

}  // namespace throng::detail
