// `design` and a sweep's design, or else a catalogue of machines and their timings.

#include <cmath>

#include "test/fuzz/target.hpp"
#include "test/fuzz/variables.hpp"
#include "throng/cli/plan/catalog.hpp"

namespace throng::test {
namespace {

void fuzz_design(std::string_view table) {
  const auto design = cli::sweep::read_design(saved_as("design", table), sweep_variables());
  expect(design.queues.empty() || design.queues.size() == design.levels);
  for (const auto& column : design.variables) expect(column.values.size() == design.levels);
}

const bool sheets = add_fuzz_target([](std::string_view input) {
  const std::string_view first = take_part(input);
  if (first == "design") return fuzz_design(input);
  const auto catalog = cli::planning::read_catalog(saved_as("catalog", first));
  for (const auto& timing : cli::planning::read_timings(saved_as("timings", input), catalog)) {
    expect(timing.seconds > 0 && std::isfinite(timing.seconds * timing.kind.price_per_hour));
  }
});

}  // namespace
}  // namespace throng::test
