#include "throng/io/graphs/edge_tally.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "throng/io/tables/cells.hpp"
#include "throng/io/text/text_scan.hpp"

namespace throng::detail {
namespace {

bool is_integer(const vertex_key& key) {
  return !key.is_name() || (key.spelling.starts_with('-') && parse_whole(key.spelling.substr(1)));
}

}  // namespace

void edge_tally::count_row(const vertex_key& from, const vertex_key& to, const text_position& at) {
  ++rows_;
  for (const std::string_view cell : {from.spelling, to.spelling}) {
    if (cell.starts_with('#') && starts_with_spreadsheet_error(cell)) {
      at.fail(fmt::format("a vertex is missing: {} is a spreadsheet's error", quoted(cell)));
    }
  }
  const vertex_key& end = is_integer(from) ? to : from;
  if (is_integer(end) || named_rows_++ > 0) return;
  first_name_ = end.spelling;
  first_named_at_ = at;
}

void edge_tally::check_names(const edge_layout& layout) const {
  const std::uint64_t few = std::max<std::uint64_t>(1, rows_ / 10);
  if (named_rows_ == 0 || named_rows_ == rows_ || named_rows_ > few) return;
  if (marks_missing(first_name_) || is_word(first_name_, "nan")) {
    first_named_at_.fail(
        fmt::format("a vertex is missing: {} stands among whole numbers", quoted(first_name_)));
  }
  if (!layout.header.empty()) return;
  first_named_at_.fail(
      fmt::format("{} is not a whole number, as the other vertices are; correct it, or have all "
                  "taken as names with a header such as 'source{}target'",
                  quoted(first_name_), layout.separator));
}

void edge_tally::check_length(const graph_size& promised, std::uint64_t vertices) const {
  // Some count both directions of each edge but for the few loops.
  const bool counts_both_ways = vertices == promised.vertices && 2 * rows_ >= promised.edges &&
                                2 * rows_ - promised.edges <= vertices / 10;
  if (rows_ >= promised.edges || counts_both_ways) return;
  promised.at.fail(
      fmt::format("this line promises {} edges, but the file has {}; if it was cut short on "
                  "purpose, remove the line",
                  promised.edges, rows_));
}

void edge_tally::check_first_row(const graph_size& as_size) const {
  if (rows_ - 1 != as_size.edges) return;
  as_size.at.fail(
      "this may be an edge, or the numbers of vertices and edges; remove the second number, or "
      "put a header above an edge");
}

}  // namespace throng::detail
