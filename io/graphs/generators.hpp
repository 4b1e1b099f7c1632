#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "throng/io/graphs/graph_file.hpp"
#include "throng/worlds/graphs/source.hpp"

// Undirected graphs with ids from 0 and weights of 1, the same on every platform. Each function
// throws input_error for sizes that are impossible or too large, and resource_error if the
// vertices would not fit in memory.
namespace throng {

/// The vertex in column x of row y has the id `y * width + x`, and up to four neighbors.
graph_source grid_graph(std::uint64_t width, std::uint64_t height);

/// Just so many different edges, none a loop, with all pairs alike likely.
graph_source random_graph(std::uint64_t vertices, std::uint64_t edges, std::uint64_t seed);

/// The skewed graph of Graph500, with its ids shuffled. Some of the edges are loops or repeats.
graph_source rmat_graph(std::uint64_t vertices, std::uint64_t edges, std::uint64_t seed);

/// Like a road map: planar and connected, with junctions joined by chains, and a mean degree of
/// about 2.6.
graph_source road_graph(std::uint64_t vertices, std::uint64_t seed);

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
