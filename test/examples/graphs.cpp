// The graph models against published answers, on one space, on three, and under a cap.

#include <cmath>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <sstream>

#include <doctest/doctest.h>

#include "test/examples/graph_runs.hpp"

namespace throng::test {
namespace {

const std::string graph_data = THRONG_SHARED_DATA "/graphs/";
const std::string graphalytics = graph_data + "graphalytics/";

std::map<std::string, double> reference_values(const std::string& path) {
  std::map<std::string, double> values;
  std::ifstream lines{path};
  for (std::string vertex, value; lines >> vertex >> value;) {
    values[vertex] = value == "9223372036854775807" ? INFINITY : std::stod(value);
  }
  return values;
}

void check_values(const std::map<std::string, double>& found,
                  const std::map<std::string, double>& expected, const std::string& match) {
  REQUIRE(found.size() == expected.size());
  std::set<double> ours;
  std::set<double> theirs;
  std::set<std::pair<double, double>> pairs;
  for (const auto& [vertex, known] : expected) {
    const double value = found.at(vertex);
    ours.insert(value);
    theirs.insert(known);
    pairs.emplace(value, known);
    if (match == "equivalence" || value == known) continue;
    CAPTURE(vertex);
    CHECK(std::isfinite(known));
    CHECK(std::abs(value - known) <= (match == "exact" ? 0 : 1e-4 * known));
  }
  if (match != "equivalence") return;
  CHECK(ours.size() == pairs.size());
  CHECK(theirs.size() == pairs.size());
}

}  // namespace

TEST_CASE("components and triangles are those that igraph finds" *
          doctest::skip(!std::filesystem::exists(graph_data))) {
  const auto rows = known_answers(graph_data + "expected.tsv");
  CHECK(rows.size() == 13);
  for (const auto& row : rows) {
    CAPTURE(row.at("file"));
    const std::vector<argument> graph{
        {"graph", graph_data + row.at("file")},
        {row.at("directed") == "yes" ? "directed" : "undirected", "true"}};
    const auto known = [&](const char* column) { return std::stoll(row.at(column)); };
    const graph_answer pieces = answer_on_layouts(examples::components, graph);
    CHECK(pieces.whole("vertices") == known("vertices"));
    CHECK(pieces.whole("edges") == known("edges"));
    CHECK(pieces.whole("components") == known("weak_components"));
    CHECK(pieces.whole("largest") == known("largest_component"));
    CHECK(answer_on_layouts(examples::clustering, graph).whole("triangles") == known("triangles"));
  }
}

TEST_CASE("the graph models pass the validation of Graphalytics" *
          doctest::skip(!std::filesystem::exists(graphalytics))) {
  const std::map<std::string, model_function> models{
      {"BFS", examples::bfs},   {"WCC", examples::components},   {"PR", examples::pagerank},
      {"SSSP", examples::sssp}, {"CDLP", examples::communities}, {"LCC", examples::clustering}};
  const auto rows = known_answers(graphalytics + "expected.tsv");
  CHECK(rows.size() == 18);
  for (const auto& row : rows) {
    CAPTURE(row.at("reference"));
    const std::string stem = graphalytics + row.at("graph");
    std::vector<argument> given{{"graph", stem + ".e"},
                                {"vertices", stem + ".v"},
                                {row.at("directed") == "yes" ? "directed" : "undirected", "true"}};
    for (const char* flag : {"source", "damping"}) {
      if (row.at(flag) != "-") given.push_back({flag, row.at(flag)});
    }
    std::optional<std::uint64_t> rounds;
    if (row.at("iterations") != "-") rounds = std::stoull(row.at("iterations"));
    const graph_answer found = answer_on_layouts(models.at(row.at("algorithm")), given, rounds);
    CHECK(found.whole("edges") == std::stoll(row.at("edges")));
    check_values(found.values(), reference_values(graphalytics + row.at("reference")),
                 row.at("match"));
  }
}

TEST_CASE("distances on a grid are those of a city, and a sure infection follows them") {
  const std::vector<argument> grid{{"graph", "grid:90x70"}, {"source", "185"}};
  const graph_answer hops = answer_on_layouts(examples::bfs, grid);
  int wrong = 0;
  for (const auto& [vertex, value] : hops.values()) {
    wrong += value != std::abs(std::stoi(vertex) % 90 - 5) + std::abs(std::stoi(vertex) / 90 - 2);
  }
  CHECK(wrong == 0);
  CHECK(hops.whole("reached") == 90 * 70);
  CHECK(answer_on_layouts(examples::sssp, grid).table == hops.table);
  std::vector<argument> sure = grid;
  sure.insert(sure.end(), {{"transmission", "1"}, {"infectious", "1"}});
  CHECK(answer_on_layouts(examples::epidemic, sure).table == hops.table);
}

TEST_CASE("sssp finds what Dijkstra's algorithm does, over weights of many sizes") {
  constexpr std::size_t count = 3000;
  auto draw = random_for(6);
  std::string text;
  std::vector<std::multimap<std::size_t, double>> edges(count);
  for (std::size_t nth = 0; nth != 3 * count; ++nth) {
    const std::size_t from = nth % count;
    const std::size_t to = (from + draw.below(40U)) % count;
    const unsigned weight = draw.below(draw.chance(0.02) ? 3000U : 20U);
    edges[from].emplace(to, weight);
    text += std::to_string(from) + ' ' + std::to_string(to) + ' ' + std::to_string(weight) + '\n';
  }
  std::map<std::string, double> expected;
  for (std::set<std::pair<double, std::size_t>> queue{{0, 0}}; !queue.empty();) {
    const auto [distance, at] = queue.extract(queue.begin()).value();
    if (!expected.emplace(std::to_string(at), distance).second) continue;
    for (const auto& [to, weight] : edges[at]) queue.emplace(distance + weight, to);
  }
  CHECK(expected.size() > count / 2);
  for (std::size_t at = 0; at != count; ++at) expected.emplace(std::to_string(at), INFINITY);
  const scratch_folder folder;
  CHECK(answer_on_layouts(examples::sssp, {{"graph", folder.write("edges.txt", text)}}).values() ==
        expected);
}

TEST_CASE("graph models refuse what they cannot run") {
  const scratch_folder folder;
  const argument graph{"graph", folder.write("edges.txt", "1 2 0.5\n2 3 -1\n")};
  const auto refusal = [](const model_function& build, std::vector<argument> given) {
    return complaint<input_error>([&] { simulation{build, {.arguments = given}}; });
  };
  CHECK(refusal(examples::sssp, {graph}) == doctest::Contains("negative weight"));
  CHECK(refusal(examples::bfs, {graph, {"source", "4"}}) == doctest::Contains("no vertex '4'"));
  run_leg(examples::bfs, {.arguments = {graph}}, {1, folder.path("saved")});
  const settings other{.arguments = {{"graph", folder.write("other.txt", "1 2 0.5\n1 3 -1\n")}},
                       .resume = folder.path("saved")};
  CHECK(complaint<input_error>([&] { simulation{examples::bfs, other}; }) ==
        doctest::Contains("graph"));
  CHECK(complaint<resource_error>([] {
          simulation{examples::bfs,
                     {.max_memory = 4 << 20, .arguments = {{"graph", "random:2000000:1"}}}};
        }) == doctest::Contains("the smallest that works is 29 MiB"));
  CHECK(refusal(examples::pagerank, {}) == doctest::Contains("--graph"));
}

}  // namespace throng::test
