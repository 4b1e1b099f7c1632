#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "throng/support/function_ref.hpp"

// Where a graph comes from: a file, a generator or a model's own code.
namespace throng {

/// What a vertex is called in its file.
using vertex_id = std::uint64_t;

/// An edge as its source lists it. The ends are numbers from 0 up, which index
/// `graph_outline::ids`.
struct listed_edge {
  std::uint32_t from;
  std::uint32_t to;
  double weight = 1;
};

/// One attribute of every vertex. Just one of the two arrays is filled.
struct vertex_column {
  std::string name;
  /// NaN where a value is missing.
  std::vector<double> numbers = {};
  std::vector<std::string> texts = {};
};

/// All that a source knows but the edges. Each array has an entry for each vertex.
struct graph_outline {
  std::vector<vertex_id> ids;
  /// Empty if all vertices are called by whole numbers. Otherwise an id is the rank of the name.
  std::vector<std::string> names = {};
  std::vector<vertex_column> attributes = {};
  bool is_directed = true;
};

/// Takes the next edges, in a batch of any size. Loops and repeats are dropped later.
using edge_sink = detail::function_ref<void(std::span<const listed_edge>)>;

/// Streams the edges, the same in every space, and then returns the rest. It is called once.
using graph_source = std::function<graph_outline(edge_sink)>;

}  // namespace throng
