#include "throng/cli/sweep/flags.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "throng/cli/request/command_line.hpp"
#include "throng/cli/request/values.hpp"
#include "throng/engine/arguments.hpp"
#include "throng/engine/spelling.hpp"

namespace throng::cli::sweep {
namespace {

constexpr std::array<std::string_view, 3> policy_names{"fifo", "fair", "express"};
constexpr unsigned max_jobs = 4096;

struct sweep_flag {
  flag shown;
  void (*set)(sweep_request&, const argument&);
};

constexpr sweep_flag own_flags[] = {
    {{"vary", "NAME=VALUES", "A,B,C or FROM:TO:STEP; several make a grid"},
     [](sweep_request& r, const argument& a) { r.varied.push_back(a); }},
    {{"design", "FILE", "a CSV table with a column for each parameter and a row for each run"},
     [](sweep_request& r, const argument& a) {
       if (r.design) throw input_error(a.origin + ": a sweep has one design");
       r.design = to_name(a);
     }},
    {{"replicates", "N", "runs of each, with different seeds (default: 1)"},
     [](sweep_request& r, const argument& a) { r.replicates = to_count(a, 1, max_runs); }},
    {{"jobs", "N", "runs at once on each machine (default: its cores)"},
     [](sweep_request& r, const argument& a) {
       r.jobs = static_cast<unsigned>(to_count(a, 1, max_jobs));
     }},
    {{"memory", "SIZE", "what a machine's runs may take together (default: 90% of what is free)"},
     [](sweep_request& r, const argument& a) {
       r.memory = to_bytes(a);
       if (r.memory < least_share_bytes) reject(a, "at least 64M");
     }},
    {{"policy", "NAME", "fifo, fair (among the design's queues) or express (default: fifo)"},
     [](sweep_request& r, const argument& a) {
       r.policy = static_cast<policy_kind>(to_choice(a, policy_names));
     }},
    {{"express-seconds", "X", "the longest run that may use the express lane (default: 1)"},
     [](sweep_request& r, const argument& a) { r.express_seconds = to_real(a, 0.01, 1e9); }},
    {{"checkpoint-seconds", "X", "time between the checkpoints of a long run (default: 10)"},
     [](sweep_request& r, const argument& a) { r.checkpoint_seconds = to_real(a, 0.01, 1e9); }},
    {{"run-folders", "", "keep each run's own files, and join their series in series.csv"},
     [](sweep_request& r, const argument& a) {
       const std::optional<bool> is_on = detail::parse_switch(a.value);
       if (!is_on) reject(a, "true or false");
       r.has_run_folders = *is_on;
     }},
};

bool is_among(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::any_of(names, std::bind_front(detail::same_name, name));
}

const sweep_flag* own_flag(std::string_view name) {
  const auto* found = std::ranges::find_if(
      own_flags, [name](const sweep_flag& row) { return detail::same_name(row.shown.name, name); });
  return found != std::end(own_flags) ? found : nullptr;
}

void refuse_if_out_of_place(const argument& given) {
  if (is_among(given.name, {"checkpoint", "resume", "max-rollbacks"})) {
    throw input_error(fmt::format(
        "{}: a sweep keeps its checkpoints under --out, and the same command goes on from them",
        given.origin));
  }
  if (is_among(given.name, {"view", "paused", "view-port"})) {
    throw input_error(given.origin + ": the viewer shows one run, not a sweep");
  }
  if (given.name == "spaces" && given.value == "1") return;
  if (is_among(given.name, {"spaces", "job-dir", "listen", "coordinator", "credentials", "rank",
                            "transport"})) {
    throw input_error(fmt::format(
        "{}: each run of a sweep is one space; see --jobs, --threads and --hosts", given.origin));
  }
}

}  // namespace

sweep_request read_sweep_request(const named_model& model,
                                 std::span<const std::string_view> words) {
  sweep_request asked;
  std::vector<argument> others;
  for (const argument& typed : read_flags(words)) {
    const sweep_flag* row = own_flag(typed.name);
    if (row == nullptr) {
      others.push_back(typed);
      continue;
    }
    const std::vector<std::string> values = detail::list_items(typed.value);
    if (values.size() > 1) {
      throw input_error(
          fmt::format("unexpected '{}' after {} {}", values[1], typed.origin, values[0]));
    }
    row->set(asked, typed);
  }
  std::ranges::for_each(others, refuse_if_out_of_place);
  asked.common = request_of(others);
  for (const argument& given : asked.common.given) {
    refuse_if_out_of_place(given);
    asked.has_run_folders |= is_about_records(given.name);
  }
  if (last_named(asked.common.given, "clock") == nullptr) asked.common.options.clock = model.clock;
  const argument* period = last_named(others, "checkpoint-every");
  if (period != nullptr && asked.common.options.clock == clock_kind::real) {
    throw input_error(period->origin + ": checkpoints need the step clock, not the real one");
  }
  return asked;
}

std::span<const flag> sweep_flags() {
  static const std::vector<flag> rows = [] {
    std::vector<flag> shown;
    for (const sweep_flag& row : own_flags) shown.push_back(row.shown);
    return shown;
  }();
  return rows;
}

bool is_for_each_run(std::string_view name) {
  const flag* row = find_flag(name);
  return row == nullptr || row->get != nullptr ||
         is_among(name, {"spill-dir", "no-balance", "checkpoint-every"});
}

bool is_about_records(std::string_view name) {
  return is_among(name, {"record-every", "snapshot-every", "snapshot-at", "frame-every"});
}

}  // namespace throng::cli::sweep
