#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <doctest/doctest.h>

#include "examples/models.hpp"
#include "test/spaces/checkpoints/legs.hpp"
#include "test/spaces/in_spaces.hpp"
#include "test/support/netcdf_files.hpp"
#include "test/support/scratch_folder.hpp"

namespace throng::test {
namespace {

struct model_row {
  std::string name;
  /// Small, but enough for several blocks and for the seed to matter.
  std::vector<argument> arguments;
  std::uint64_t step_count = 0;
  /// Places and Agents need no mail, and so have none to order or to log.
  bool has_mail = false;
  bool has_chance = true;
  /// What vertices send each other is counted, but is not for schedulers or the log.
  bool is_graph = false;
};

std::string ramp_raster() {
  std::string text;
  for (int cell = 1; cell <= 70 * 50; ++cell) {
    text += std::to_string(cell / 7.0) + (cell % 70 == 0 ? '\n' : ' ');
  }
  return text;
}

std::string warming_years(const scratch_folder& inputs) {
  const auto celsius = [](int x, int y, int day) { return (x * y + day) % 20 + x * day / 9000; };
  return daily_file{.width = 35, .height = 3, .days = 12 * 360, .type = "byte", .value = celsius}
      .make(inputs, "warming.nc");
}

std::vector<model_row> model_rows(const scratch_folder& inputs) {
  std::vector<model_row> rows{
      {"life", {{"size", "140x131"}, {"density", "0.2"}}, 3, true},
      {"life-classic", {{"size", "260x130"}, {"density", "0.1"}}, 2, true},
      {"ring", {{"actors", "5000"}, {"tokens", "7001"}, {"scatter", "true"}}, 10, true},
      {"phold", {{"actors", "3000"}, {"events", "2"}}, 110, true},
      {"auction", {{"bidders", "1100"}, {"lots", "2"}}, 80, true},
      {"life-places", {{"size", "140x67"}}, 5},
      {.name = "heat", .arguments = {{"size", "33x17x9"}}, .step_count = 12, .has_chance = false},
      {"random-walk", {{"size", "90x50"}, {"agents", "3000"}}, 6},
      {"von-neumann", {{"size", "70x40"}}, 20},
      {"von-neumann", {{"size", "3x1100"}, {"flood", "true"}, {"death", "0.02"}}, 7},
      {.name = "raster-stats",
       .arguments = {{"input", inputs.write("ramp.txt", ramp_raster())}},
       .has_chance = false},
      // The seed orders its agents, though no result depends on that.
      {.name = "climate",
       .arguments = {{"input", warming_years(inputs)},
                     {"baseline", "2000-2002"},
                     {"reference", "2001-2003"},
                     {"trend", "2000-2011"}},
       .step_count = 12},
  };
  for (const char* activation : {"sequential", "parallel"}) {
    const argument order{"activation", activation};
    rows.insert(rows.end(),
                {{"sugarscape", {order, {"size", "70x45"}, {"agents", "900"}}, 8},
                 {"schelling", {order, {"size", "70x45"}, {"agents", "2600"}}, 4},
                 {"flocking", {order, {"size", "120x90"}, {"agents", "2500"}, {"sight", "3"}}, 4},
                 {"wolf-sheep", {order, {"size", "70x45"}}, 6}});
  }
  for (const char* name :
       {"bfs", "sssp", "components", "pagerank", "communities", "clustering", "epidemic"}) {
    rows.push_back({.name = name,
                    .arguments = {{"graph", "random:2100:12000"}},
                    .step_count = 4,
                    .is_graph = true});
  }
  rows.push_back({.name = "layout",
                  .arguments = {{"graph", "random:1500:2000"}},
                  .step_count = 150,
                  .is_graph = true});
  rows.push_back({"motif", {{"graph", "random:2100:5000"}}, 2});
  return rows;
}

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
    {"2 threads, paged", {.threads = 2, .max_live = 16'384}},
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

/// Runs a third of the steps on each of three layouts, with only a checkpoint between them.
standing run_in_legs(const named_model& bundled, const model_row& row,
                     const std::string& scheduler_name) {
  const scratch_folder folder;
  const std::string saved = folder.path();
  const settings first{
      .seed = 1, .threads = 2, .scheduler = scheduler_name, .arguments = row.arguments};
  run_leg(bundled.build, first, {row.step_count / 3, saved, 2});
  run_leg(bundled.build, {.threads = 1, .max_live = 16'384, .resume = saved},
          {2 * row.step_count / 3, saved});
  return run_leg(bundled.build, {.threads = 1, .resume = saved}, {row.step_count, "", 3});
}

void check_layouts(const named_model& bundled, const model_row& row,
                   const std::string& scheduler_name) {
  INFO(row.name, " with ", row.arguments[0].value, ", ", scheduler_name);
  const layout_row& plain = layout_rows[0];
  const ending expected = run_row(bundled, row, plain, scheduler_name, 1);
  CHECK((expected.counts.messages > 0) == (row.has_mail || row.is_graph));
  CHECK((run_row(bundled, row, plain, scheduler_name, 2).digest != expected.digest) ==
        row.has_chance);

  const standing resumed = run_in_legs(bundled, row, scheduler_name);
  CHECK(resumed.digest == expected.digest);
  CHECK(resumed.counts == expected.counts);
  CHECK(resumed.results == expected.results);

  std::optional<std::size_t> log_hash;
  for (const layout_row& layout : layout_rows) {
    CAPTURE(layout.name);
    const ending found = run_row(bundled, row, layout, scheduler_name, 1);
    CHECK(found.digest == expected.digest);
    CHECK(found.counts == expected.counts);
    CHECK(found.results == expected.results);
    if (layout.options.log.empty()) {
      CHECK(found.log_hash == 0);
      continue;
    }
    if (row.has_mail) CHECK(found.log_hash != 0);
    CHECK(found.log_hash == log_hash.value_or(found.log_hash));
    log_hash = found.log_hash;
  }
}

}  // namespace

TEST_CASE("every bundled model of the step clock comes to the same on every layout") {
  const scratch_folder inputs;
  const std::vector<model_row> rows = model_rows(inputs);
  for (const named_model& bundled : examples::bundled_models()) {
    if (bundled.clock == clock_kind::real) continue;
    REQUIRE_MESSAGE(std::ranges::count(rows, bundled.name, &model_row::name) != 0, bundled.name,
                    " needs a row");
    for (const model_row& row : rows) {
      if (row.name != bundled.name) continue;
      check_layouts(bundled, row, "fifo");
      if (row.has_mail) check_layouts(bundled, row, "shuffled");
    }
  }
}

}  // namespace throng::test
