#include "throng/io/graphs/generators.hpp"

#include <cmath>

#include "test/io/graphs/listing.hpp"
#include "test/support/seeded_property.hpp"
#include "throng/io/graphs/graph_named.hpp"
#include "throng/support/memory.hpp"

namespace throng::test {
namespace {

std::vector<double> degrees_of(const listing& graph) {
  std::vector<double> degrees(graph.outline.ids.size());
  for (const auto [from, to, weight] : graph.edges) {
    ++degrees.at(from);
    ++degrees.at(to);
  }
  return degrees;
}

bool is_connected(const listing& graph) {
  std::vector<bool> is_reached(graph.outline.ids.size());
  is_reached[0] = true;
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (const auto [from, to, weight] : graph.edges) {
      if (is_reached[from] != is_reached[to]) is_reached[from] = is_reached[to] = has_grown = true;
    }
  }
  return std::ranges::count(is_reached, false) == 0;
}

std::string named_graph(const char* text, graph_file_options options = {}, std::uint64_t seed = 1) {
  return listing(graph_named(text, std::move(options), seed)).text();
}

}  // namespace

TEST_CASE("a grid joins each vertex to the next in its row and its column") {
  CHECK(listing(grid_graph(3, 2)).text() == "0 1 2 3 4 5: 0-1 0-3 1-2 1-4 2-5 3-4 4-5");
  CHECK(listing(grid_graph(1, 1)).text() == "0:");
}

TEST_CASE("a random graph has just so many different edges, up to all") {
  check_seeded([] {
    const auto vertices = *rc::gen::inRange<std::uint64_t>(1, 40);
    const std::uint64_t pairs = vertices * (vertices - 1) / 2;
    const std::uint64_t edges = std::min(pairs, *rc::gen::inRange<std::uint64_t>(0, 2 * pairs + 1));
    const listing graph(random_graph(vertices, edges, *rc::gen::arbitrary<std::uint64_t>()));
    RC_ASSERT(graph.edges.size() == edges);
    RC_ASSERT(graph.simple_edges(false).size() == edges);
    RC_ASSERT(degrees_of(graph).size() == vertices);
  });
}

TEST_CASE("a random graph's degrees follow Poisson's law") {
  const std::vector<double> degrees = degrees_of(listing(random_graph(20'000, 20'000, 1)));
  for (const auto& [degree, share] : {std::pair(0, 0.1353), {1, 0.2707}, {3, 0.1804}}) {
    CHECK(std::abs(static_cast<double>(std::ranges::count(degrees, degree)) / 20'000 - share) <
          0.01);
  }
}

TEST_CASE("R-MAT's largest hub has the share that its odds give, under a shuffled id") {
  const std::vector<double> degrees = degrees_of(listing(rmat_graph(1024, 50'000, 1)));
  const auto hub = std::ranges::max_element(degrees);
  CHECK(*hub == doctest::Approx(2 * 50'000 * std::pow(0.57 + 0.19, 10)).epsilon(0.05));
  CHECK(hub != degrees.begin());
  const listing uneven(rmat_graph(600, 5000, 1));
  CHECK(uneven.edges.size() == 5000);
  CHECK(degrees_of(uneven).size() == 600);
}

TEST_CASE("a road map of any size is simple and connected") {
  check_seeded([] {
    const auto vertices = *rc::gen::inRange<std::uint64_t>(1, 300);
    const listing map(road_graph(vertices, *rc::gen::arbitrary<std::uint64_t>()));
    RC_ASSERT(map.outline.ids.size() == vertices);
    RC_ASSERT(map.simple_edges(false).size() == map.edges.size());
    RC_ASSERT(std::ranges::max(degrees_of(map)) <= 4);
    RC_ASSERT(is_connected(map));
  });
}

TEST_CASE("a road map is mostly chains") {
  const listing map(road_graph(10'000, 1));
  CHECK(map.edges.size() > 12'500);
  CHECK(map.edges.size() < 14'000);
  CHECK(std::ranges::count(degrees_of(map), 2) > 6000);
}

TEST_CASE("a graph's name picks the generator, and the seed the graph") {
  CHECK(named_graph("grid:3x2") == listing(grid_graph(3, 2)).text());
  CHECK(named_graph("random:30:40") == listing(random_graph(30, 40, 1)).text());
  CHECK(named_graph("rmat:30:40") == listing(rmat_graph(30, 40, 1)).text());
  CHECK(named_graph("road:30") == listing(road_graph(30, 1)).text());
  for (const char* text : {"random:30:40", "rmat:30:40", "road:30"}) {
    CHECK(is_generated_graph(text));
    CHECK(named_graph(text, {}, 1) != named_graph(text, {}, 2));
  }
  CHECK(!is_generated_graph("./grid:3x2"));
}

TEST_CASE("the options of a file apply to a generated graph") {
  const scratch_folder folder;
  CHECK(named_graph("grid:2x1", {.directed = true}) == "0 1: 0>1 1>0");
  CHECK(named_graph("random:2:0", {folder.write("v", "id,age\n1,30\n")}) ==
        "0(age=nan) 1(age=30):");
  CHECK(named_graph(folder.write("f", "1 2").c_str(), {.directed = false}) == "1 2: 1-2");
}

TEST_CASE("a malformed, impossible or absurd graph is refused at once") {
  for (const char* text :
       {"grid:3", "grid:3x", "grid:0x4", "grid:4294967296x4294967296", "grid:100000x100000",
        "random:3:4", "random:-3:1", "random:0:0", "rmat:8", "rmat:8:99999999999",
        "road:", "road:5:5", "road:9999999999"}) {
    CAPTURE(text);
    CHECK_THROWS_AS(graph_named(text, {}, 1), input_error);
  }
}

TEST_CASE("a graph that memory cannot hold is refused at once") {
  try {
    detail::require_memory(40e9, "");
    CHECK_NOTHROW(graph_named("road:100000000", {}, 1));
  } catch (const resource_error&) {
    CHECK_THROWS_WITH_AS(graph_named("road:1000000000", {}, 1),
                         doctest::Contains("a graph of 1000000000 vertices"), resource_error);
  }
}

}  // namespace throng::test
