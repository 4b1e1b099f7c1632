#pragma once

#include <cstdint>
#include <optional>

#include "throng/io/text/line_stream.hpp"

namespace throng::detail {

/// A line that gives, or may give, the size of the graph.
struct graph_size {
  std::uint64_t vertices;
  std::uint64_t edges;
  text_position at;
};

/// What SNAP and KONECT say in the comments above their edges.
struct edge_preamble {
  bool is_undirected = false;
  std::optional<graph_size> size = {};
};

/// Reads ahead. Throws input_error for a bipartite graph whose sides share their ids.
edge_preamble read_edge_preamble(line_stream& lines);

}  // namespace throng::detail
