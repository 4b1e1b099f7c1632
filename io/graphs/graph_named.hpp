#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "throng/io/graphs/graph_file.hpp"

namespace throng {

/// Whether the text starts with `grid:`, `random:`, `rmat:` or `road:`.
bool is_generated_graph(std::string_view text);

/// `grid:WxH`, `random:VERTICES:EDGES`, `rmat:VERTICES:EDGES`, `road:VERTICES`, or else a path.
/// The options apply to all alike.
graph_source graph_named(std::string text, graph_file_options options, std::uint64_t seed);

namespace detail {

struct graph_counts {
  double vertices = 0;
  double edges = 0;
};

// For a text of which `is_generated_graph` holds.

/// The edges of `road:` are an estimate.
graph_counts generated_graph_size(std::string_view text);
/// Names a graph of the same kind and degree, with about that share of the vertices.
std::string shrunk_generated_graph(std::string_view text, double share);

}  // namespace detail

}  // namespace throng
