// An edge list, a CSV file or the name of a generator, and then perhaps a table of vertices.

#include "test/fuzz/graphs.hpp"
#include "throng/io/graphs/graph_named.hpp"

namespace throng::test {
namespace {

const bool edge_table = add_fuzz_target([](std::string_view input) {
  const std::string edges{take_part(input)};
  if (may_count_millions(edges.substr(0, edges.find(',')))) return;
  const graph_file_options options{input.empty() ? "" : saved_as("vertices", input)};
  if (!is_generated_graph(edges)) return check_graph(graph_file(saved_as("edges", edges), options));

  const graph_source generated = graph_named(edges, options, 1);
  const detail::graph_counts size = detail::generated_graph_size(edges);
  if (size.vertices + size.edges < 1000) check_graph(generated);
});

}  // namespace
}  // namespace throng::test
