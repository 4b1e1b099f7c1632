#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "throng/io/graphs/edge_columns.hpp"
#include "throng/io/graphs/edge_preamble.hpp"
#include "throng/io/text/line_stream.hpp"

namespace throng::detail {

struct vertex_count {
  std::uint64_t vertices;
  text_position at;
};

/// How an edge list or a CSV file is laid out.
struct edge_layout {
  char separator = ' ';
  edge_columns columns = {};
  /// The last line that is not an edge, or 0.
  std::size_t top_line = 0;
  /// Empty if there is none.
  std::vector<std::string> header = {};
  std::optional<vertex_count> count = {};
  /// The most cells that a row without a header should have.
  std::size_t width = 3;
  /// The first row, if it could also be the numbers of vertices and edges.
  std::optional<graph_size> doubtful_row = {};
};

/// Tells by the coming lines. Throws input_error if they could be read in two ways.
edge_layout find_edge_layout(line_stream& lines);

}  // namespace throng::detail
