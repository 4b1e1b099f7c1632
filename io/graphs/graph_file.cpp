#include "throng/io/graphs/graph_file.hpp"

#include <utility>

#include "throng/io/graphs/graph_formats.hpp"

namespace throng {

graph_outline detail::draft_graph(edge_sink sink, const graph_file_options& options,
                                  function_ref<void(graph_draft&)> list_edges) {
  // Opened first, so that a mistyped path is not found only after all the edges.
  std::optional<byte_stream> vertices;
  if (!options.vertices.empty()) vertices.emplace(options.vertices);

  graph_draft draft(sink, options.directed);
  list_edges(draft);
  if (vertices) {
    line_stream lines(*vertices);
    read_vertex_table(lines, draft);
  }
  return std::move(draft).finish();
}

graph_source graph_file(std::string path, graph_file_options options) {
  return [path = std::move(path), options = std::move(options)](edge_sink sink) {
    detail::byte_stream bytes(path);
    graph_outline outline = detail::draft_graph(sink, options, [&](detail::graph_draft& draft) {
      read_graph(bytes, draft);
      draft.vertices().check_spellings({path});
    });
    if (outline.ids.empty())
      detail::text_position{path}.fail("the file holds no vertices or edges");
    return outline;
  };
}

}  // namespace throng
