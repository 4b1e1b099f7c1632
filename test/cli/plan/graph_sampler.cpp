#include "throng/cli/plan/graph_sampler.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "test/support/scratch_folder.hpp"

namespace throng::test {

using cli::graph_sampler;

TEST_CASE("a generator's sample keeps its kind and degree") {
  const auto sample_of = [](const char* name) {
    return graph_sampler(name, {}).take(0.25, "").name;
  };
  CHECK(sample_of("grid:100x40") == "grid:50x20");
  CHECK(sample_of("grid:1x400") == "grid:1x100");
  CHECK(sample_of("random:400:1600") == "random:100:400");
  CHECK(sample_of("rmat:400:1600") == "rmat:100:400");
  CHECK(sample_of("road:400") == "road:100");
  CHECK(graph_sampler("grid:3x2", {}).size().edges == 7);
}

TEST_CASE("a file's sample keeps its degree, direction and weights") {
  const scratch_folder folder;
  std::string text = "%%MatrixMarket matrix coordinate real symmetric\n100 100 300\n";
  for (int from = 0; from < 100; ++from) {
    for (const int hop : {1, 17, 43})
      text += fmt::format("{} {} 2.5\n", from + 1, (from + hop) % 100 + 1);
  }
  const graph_sampler whole(folder.write("g.mtx", text),
                            std::vector<std::string>{"100", "101", "x"});
  CHECK(whole.known_vertices() == std::vector<std::string>{"100"});

  const auto [name, share] = whole.take(0.2, folder.path());
  CHECK(share == 0.2);
  double weights = 0;
  const graph_outline outline = graph_file(name)([&](std::span<const listed_edge> edges) {
    for (const listed_edge& edge : edges) weights += edge.weight;
  });
  CHECK(weights == 60 * 2.5);
  CHECK(outline.ids.size() == 20);
  CHECK_FALSE(outline.is_directed);
}

}  // namespace throng::test
