// A file's extension, and then a graph in Matrix Market, METIS, GraphML or Giraph's JSON.

#include "test/fuzz/graphs.hpp"
#include "throng/io/graphs/graph_file.hpp"

namespace throng::test {
namespace {

const bool graph_formats = add_fuzz_target([](std::string_view input) {
  const std::string extension{take_part(input)};
  if (may_count_millions(input)) return;
  for (const char* known : {"mtx", "metis", "graphml", "json"}) {
    if (!extension.starts_with(known)) continue;
    graph_file_options options;
    if (extension.ends_with("directed")) options.directed = !extension.ends_with("undirected");
    check_graph(graph_file(saved_as(std::string{"graph."} + known, input), options));
  }
});

}  // namespace
}  // namespace throng::test
