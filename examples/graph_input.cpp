#include "examples/graph_input.hpp"

using namespace throng;

graph_source examples::chosen_graph(model& m) {
  const auto name = m.optional_parameter<std::string>(
      "graph", "a file, or grid:WxH, random:VERTICES:EDGES, rmat:VERTICES:EDGES or road:VERTICES");
  const auto vertices = m.optional_parameter<std::string>(
      "vertices", "a file of vertices, which may add isolated ones");
  const bool directed =
      m.parameter("directed", false, "edges run one way; the default if the file does not say");
  const bool undirected = m.parameter("undirected", false, "edges run both ways");
  if (!name) throw input_error("this model needs --graph FILE");
  if (directed && undirected) throw input_error("a graph is --directed or --undirected, not both");

  graph_file_options options{.vertices = vertices.value_or("")};
  if (directed || undirected) options.directed = directed;
  return graph_named(*name, options, m.seed());
}

std::optional<std::string> examples::source_flag(model& m) {
  return m.optional_parameter<std::string>("source", "where it starts; by default the least id");
}
