#pragma once

#include <algorithm>
#include <cmath>
#include <string_view>

#include <re2/re2.h>

#include "test/fuzz/target.hpp"
#include "throng/worlds/graphs/source.hpp"

namespace throng::test {

/// A header may rightly ask for millions of vertices without edges, which would stall the search.
inline bool may_count_millions(std::string_view text) {
  static const RE2 count{R"((?:^|\D)0*(?:[1-9]\d{4,7}(?:\D|$)))", RE2::Latin1};
  return RE2::PartialMatch({text.data(), text.size()}, count);
}

/// Reads the graph, and checks what the engine relies on.
inline void check_graph(const graph_source& source) {
  std::size_t ends = 0;
  graph_outline outline = source([&](std::span<const listed_edge> edges) {
    for (const auto [from, to, weight] : edges) {
      expect(std::isfinite(weight));
      ends = std::max(ends, std::size_t{std::max(from, to)} + 1);
    }
  });
  const std::size_t vertices = outline.ids.size();
  expect(ends <= vertices);
  expect(outline.names.empty() || outline.names.size() == vertices);
  for (const vertex_column& column : outline.attributes) {
    expect(column.numbers.size() + column.texts.size() == vertices);
  }
  std::ranges::sort(outline.ids);
  expect(std::ranges::adjacent_find(outline.ids) == outline.ids.end());
}

}  // namespace throng::test
