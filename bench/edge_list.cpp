// Prints a graph as a plain list of edges between ids from 0, which the peers can read too.

#include <cstdio>
#include <span>

#include <fmt/format.h>

#include <throng/io/graphs/graph_named.hpp>

int main(int argc, char** argv) {
  if (argc != 2) {
    std::fputs("usage: edge_list GRAPH\n", stderr);
    return 2;
  }
  throng::graph_named(argv[1], {}, 0)([](std::span<const throng::listed_edge> batch) {
    for (const throng::listed_edge& each : batch) fmt::print("{} {}\n", each.from, each.to);
  });
}
