#pragma once

#include <cstdint>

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

}  // namespace throng
