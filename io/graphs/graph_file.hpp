#pragma once

#include <optional>
#include <string>

#include "throng/worlds/graphs/source.hpp"

namespace throng {

struct graph_file_options {
  /// The path of a list of vertices or a table of their attributes, if there is one.
  std::string vertices = {};
  /// Overrules the file. A file that does not say is directed.
  std::optional<bool> directed = {};
};

/// An edge list or a CSV, Matrix Market, METIS, GraphML or Giraph file, gzipped or not. It is read
/// when the source is called, which throws input_error with "FILE:LINE: cause" if it cannot be.
graph_source graph_file(std::string path, graph_file_options options = {});

namespace detail {

class graph_draft;

/// Has `list_edges` fill a draft, and applies the options to it.
graph_outline draft_graph(edge_sink sink, const graph_file_options& options,
                          function_ref<void(graph_draft&)> list_edges);

}  // namespace detail
}  // namespace throng
