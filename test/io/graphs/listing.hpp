#pragma once

#include <algorithm>
#include <initializer_list>
#include <numeric>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "test/support/scratch_folder.hpp"
#include "throng/io/graphs/graph_file.hpp"
#include "throng/support/errors.hpp"

namespace throng::test {

/// All that a source gives.
struct listing {
  explicit listing(const graph_source& source)
      : outline(source([this](std::span<const listed_edge> batch) {
          edges.insert(edges.end(), batch.begin(), batch.end());
        })) {}

  std::string name(std::size_t vertex) const {
    return outline.names.empty() ? std::to_string(outline.ids.at(vertex))
                                 : outline.names.at(vertex);
  }

  /// Without loops and repeats.
  std::set<std::pair<std::uint32_t, std::uint32_t>> simple_edges(bool is_directed) const {
    std::set<std::pair<std::uint32_t, std::uint32_t>> pairs;
    for (const auto [from, to, weight] : edges) {
      if (from == to) continue;
      pairs.insert(is_directed || from < to ? std::pair(from, to) : std::pair(to, from));
    }
    return pairs;
  }

  /// The vertices by id and the edges as listed, such as "1(age=30) 2 3: 1>2 2>3=0.5". An
  /// undirected edge is "1-2", and a text is in quotes.
  std::string text() const {
    std::vector<std::size_t> order(outline.ids.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::sort(order, {}, [this](std::size_t vertex) { return outline.ids[vertex]; });
    std::string all;
    for (const std::size_t vertex : order) {
      all += (all.empty() ? "" : " ") + name(vertex);
      for (const auto& [column, numbers, texts] : outline.attributes) {
        all += texts.empty() ? fmt::format("({}={})", column, numbers.at(vertex))
                             : fmt::format("({}='{}')", column, texts.at(vertex));
      }
    }
    all += ':';
    for (const auto [from, to, weight] : edges) {
      all += fmt::format(" {}{}{}", name(from), outline.is_directed ? '>' : '-', name(to));
      if (weight != 1) all += fmt::format("={}", weight);
    }
    return all;
  }

  std::vector<listed_edge> edges;
  graph_outline outline;
};

/// How a test's file is read.
struct reading {
  std::string name = "f";
  std::optional<bool> directed = {};
  /// The text of the vertices file, which is called "v".
  std::optional<std::string> vertices = {};
};

inline std::string graph_or_refusal(const std::string& file, const reading& how = {}) {
  const scratch_folder folder;
  try {
    const std::string vertices = how.vertices ? folder.write("v", *how.vertices) : "";
    return listing(graph_file(folder.write(how.name, file), {vertices, how.directed})).text();
  } catch (const input_error& error) {
    return std::string(error.what()).substr(folder.path().size());
  }
}

inline void check_graphs(const std::string& graph, std::initializer_list<std::string> files,
                         const reading& how = {}) {
  for (const std::string& file : files) {
    CAPTURE(file);
    CHECK(graph_or_refusal(file, how) == graph);
  }
}

/// Each file is refused with a message that starts as given.
inline void check_bad_graphs(std::initializer_list<std::pair<std::string, std::string>> refusals,
                             const reading& how = {}) {
  for (const auto& [file, message] : refusals) {
    CHECK(graph_or_refusal(file, how).substr(0, message.size()) == message);
  }
}

}  // namespace throng::test
