#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <doctest/doctest.h>

#include "examples/models.hpp"
#include "test/spaces/in_spaces.hpp"

namespace throng::test {
namespace {

struct model_row {
  std::string name;
  /// Small, but enough for several blocks and for the seed to matter.
  std::vector<argument> arguments;
  std::uint64_t step_count = 0;
};

const model_row model_rows[] = {
    {"life", {{"size", "140x131"}, {"density", "0.2"}}, 3},
    {"life-classic", {{"size", "260x130"}, {"density", "0.1"}}, 2},
    {"ring", {{"actors", "5000"}, {"tokens", "7001"}, {"scatter", "true"}}, 10},
    {"phold", {{"actors", "3000"}, {"events", "2"}}, 110},
    {"auction", {{"bidders", "1100"}, {"lots", "2"}}, 80},
};

struct layout_row {
  std::string name;
  /// The seed, the scheduler and the arguments are filled in.
  settings options;
  unsigned spaces = 1;
};

const std::vector<activity> all_activities{activity::send,   activity::process, activity::timeout,
                                           activity::spawn,  activity::become,  activity::kill,
                                           activity::service};

/// The others are held to the first.
const layout_row layout_rows[] = {
    {"1 thread", {.threads = 1}},
    {"2 threads", {.threads = 2}},
    {"7 threads", {.threads = 7}},
    {"1 thread, verified", {.threads = 1, .verify = true}},
    {"2 threads, verified", {.threads = 2, .verify = true}},
    {"7 threads, verified", {.threads = 7, .verify = true}},
    {"1 thread, logged", {.threads = 1, .log = all_activities}},
    {"7 threads, verified and logged", {.threads = 7, .verify = true, .log = all_activities}},
    {"2 spaces", {.threads = 2}, 2},
    {"3 spaces, verified and logged", {.threads = 1, .verify = true, .log = all_activities}, 3},
    {"16 spaces", {.threads = 1}, 16},
};

struct ending {
  std::string digest;
  totals counts;
  std::vector<named_result> results;
  std::size_t log_hash = 0;
};

ending run_row(const named_model& bundled, const model_row& row, const layout_row& layout,
               const std::string& scheduler_name, std::uint64_t seed) {
  std::size_t log_hash = 0;
  settings options = layout.options;
  options.seed = seed;
  options.scheduler = scheduler_name;
  options.arguments = row.arguments;
  options.log_sink = [&](std::string_view lines) {
    log_hash = 31 * log_hash + std::hash<std::string_view>{}(lines);
  };
  const auto endings = in_spaces(layout.spaces, options, [&](settings mine) {
    simulation run{bundled.build, std::move(mine)};
    run.do_all(row.step_count);
    return ending{run.digest().value(), run.totals(), run.results()};
  });
  ending last = endings.back();
  CHECK(last.digest == endings.front().digest);
  last.log_hash = log_hash;
  return last;
}

}  // namespace

TEST_CASE("every bundled model of the step clock comes to the same on every layout") {
  for (const named_model& bundled : examples::bundled_models()) {
    if (bundled.clock == clock_kind::real) continue;
    CAPTURE(bundled.name);
    const auto* row = std::ranges::find(model_rows, bundled.name, &model_row::name);
    REQUIRE_MESSAGE(row != std::end(model_rows), "every bundled model needs a row");

    for (const std::string scheduler_name : {"fifo", "shuffled"}) {
      CAPTURE(scheduler_name);
      const layout_row& plain = layout_rows[0];
      std::size_t log_hash = 0;
      const ending expected = run_row(bundled, *row, plain, scheduler_name, 1);
      CHECK(expected.counts.messages > 0);
      CHECK(run_row(bundled, *row, plain, scheduler_name, 2).digest != expected.digest);

      for (const layout_row& layout : layout_rows) {
        CAPTURE(layout.name);
        const ending found = run_row(bundled, *row, layout, scheduler_name, 1);
        CHECK(found.digest == expected.digest);
        CHECK(found.counts == expected.counts);
        CHECK(found.results == expected.results);
        CHECK((found.log_hash != 0) == !layout.options.log.empty());
        if (log_hash == 0) log_hash = found.log_hash;
        if (found.log_hash != 0) CHECK(found.log_hash == log_hash);
      }
    }
  }
}

}  // namespace throng::test
