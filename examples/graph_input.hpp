#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include <throng/throng.hpp>

namespace examples {

/// Declares the flags that all graph models share, and returns the graph that they name.
throng::graph_source chosen_graph(throng::model& m);

/// Makes that graph, with the results that all graph models share.
template <class Vertex>
throng::graph<Vertex> load_graph(throng::model& m) {
  const auto g = m.graph<Vertex>(chosen_graph(m));
  m.result("direction", [=] { return g.is_directed() ? "directed" : "undirected"; });
  m.result("vertices", [=] { return g.count(); });
  m.result("edges", [=] { return g.edge_count(); });
  m.result("edge_locality", [=] { return g.edge_locality(); });
  return g;
}

/// The vertex that `--source` names, or else the one with the least id.
template <class Vertex>
throng::vertex_ref source_in(const throng::graph<Vertex>& g,
                             const std::optional<std::string>& named) {
  if (named) return g.find(*named);
  using candidate = std::pair<throng::vertex_id, throng::vertex_ref>;
  const auto of_vertex = [](const Vertex&, const auto& at) { return candidate{at.id, at.ref}; };
  const auto least = [](const candidate& one, const candidate& other) {
    return std::min(one, other);
  };
  return g.reduce(of_vertex, candidate{~throng::vertex_id{0}, {}}, least).second;
}

std::optional<std::string> source_flag(throng::model& m);

}  // namespace examples
