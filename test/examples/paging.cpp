// The bundled models under caps, at sizes where most of each is parked.

#include <algorithm>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "examples/models.hpp"
#include "test/spaces/in_spaces.hpp"

namespace throng::test {
namespace {

struct large_row {
  model_function build;
  std::vector<argument> arguments;
  std::uint64_t step_count;
  /// A tile that is over the cap is awake alone.
  std::uint64_t fullest_tile = 0;
};

std::vector<large_row> large_rows() {
  using namespace examples;
  const argument parallel{"activation", "parallel"};
  return {
      {life, {{"size", "520x390"}, {"density", "0.2"}}, 2},
      {ring, {{"actors", "40000"}, {"tokens", "150000"}, {"scatter", "true"}}, 3},
      {phold, {{"actors", "20000"}, {"events", "4"}}, 6},
      {life_places, {{"size", "400x300"}}, 3},
      {heat, {{"size", "70x60x50"}}, 2},
      {random_walk, {{"size", "400x300"}, {"agents", "150000"}}, 3, 19'000},
      {von_neumann_spread, {{"size", "300x200"}}, 5},
      {sugarscape, {parallel, {"size", "300x200"}, {"agents", "9000"}}, 2},
      {schelling, {parallel, {"size", "300x200"}, {"agents", "45000"}}, 2},
      {flocking, {parallel, {"size", "900x900"}, {"agents", "40000"}, {"sight", "3"}}, 2},
      {wolf_sheep, {parallel, {"size", "300x200"}, {"sheep", "30000"}}, 3},
      {pagerank, {{"graph", "random:60000:200000"}}, 2},
  };
}

TEST_CASE("a cap changes no bundled model, and is kept") {
  constexpr std::uint64_t cap = 16'384;
  for (const large_row& row : large_rows()) {
    INFO(row.arguments[0].value, ", ", row.arguments.back().name);
    const auto play = [&](settings options) {
      options.arguments = row.arguments;
      simulation run{row.build, std::move(options)};
      run.do_all(row.step_count);
      const totals counts = run.totals();
      for (const space_figures& each : run.per_space()) {
        if (run.options().max_live != 0) CHECK(each.most_live <= std::max(cap, row.fullest_tile));
      }
      return std::tuple{counts, run.digest(), run.results()};
    };
    const auto expected = play({.threads = 2});
    CHECK((play({.threads = 3, .max_live = cap}) == expected));
    for (const auto& found :
         in_spaces(2, {.threads = 1, .max_live = cap, .max_memory = 6 << 20}, play)) {
      CHECK((found == expected));
    }
  }
}

}  // namespace
}  // namespace throng::test
