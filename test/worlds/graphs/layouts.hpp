#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

#include <doctest/doctest.h>

#include "test/spaces/checkpoints/legs.hpp"
#include "test/support/scratch_folder.hpp"

namespace throng::test {

/// A graph whose ids count from 0.
inline graph_source listed_graph(std::uint32_t vertices, const std::vector<listed_edge>& edges,
                                 bool is_directed) {
  return [=](edge_sink sink) {
    sink(edges);
    graph_outline outline{.ids = std::vector<vertex_id>(vertices), .is_directed = is_directed};
    std::iota(outline.ids.begin(), outline.ids.end(), 0);
    return outline;
  };
}

/// Runs a model on one thread, and holds other layouts and a resumed run to that.
inline standing on_all_layouts(const model_function& build, std::uint64_t steps,
                               std::uint64_t max_live) {
  const standing plain = run_leg(build, {.threads = 1}, {steps});
  CHECK(run_leg(build, {.threads = 3, .verify = true}, {steps}) == plain);
  CHECK(run_leg(build, {.threads = 2, .max_live = max_live}, {steps}) == plain);
  const scratch_folder saved;
  run_leg(build, {.threads = 1, .max_live = max_live}, {steps / 2, saved.path(), 2});
  CHECK(run_leg(build, {.threads = 1, .resume = saved.path()}, {steps, "", 3}) == plain);
  return plain;
}

}  // namespace throng::test
