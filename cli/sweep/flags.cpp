#include "throng/cli/sweep/flags.hpp"

#include <algorithm>
#include <array>

#include "throng/cli/request/checks.hpp"
#include "throng/cli/request/command_line.hpp"
#include "throng/cli/request/objector.hpp"
#include "throng/cli/request/values.hpp"
#include "throng/support/spelling.hpp"

namespace throng::cli::sweep {
namespace {

constexpr std::array<std::string_view, 3> policy_names{"fifo", "fair", "express"};
constexpr unsigned max_jobs = 4096;

constexpr own_flag<sweep_request> sweep_flag_table[] = {
    {"vary", "NAME=VALUES", "A,B,C or FROM:TO:STEP; several make a grid",
     [](sweep_request& r, const argument& a) { r.varied.push_back(a); }},
    {"design", "FILE", "a CSV table with a column for each parameter and a row for each run",
     [](sweep_request& r, const argument& a) {
       if (r.design) throw input_error(a.origin + ": a sweep has one design");
       r.design = to_name(a);
     }},
    {"replicates", "N", "runs of each, with different seeds (default: 1)",
     [](sweep_request& r, const argument& a) { r.replicates = to_count(a, 1, max_runs); }},
    {"jobs", "N", "runs at once on each machine (default: its cores)",
     [](sweep_request& r, const argument& a) {
       r.jobs = static_cast<unsigned>(to_count(a, 1, max_jobs));
     }},
    {"memory", "SIZE", "what a machine's runs may take together (default: 90% of what is free)",
     [](sweep_request& r, const argument& a) {
       r.memory = to_bytes(a);
       if (r.memory < least_share_bytes) reject(a, "at least 64M");
     }},
    {"policy", "NAME", "fifo, fair (among the design's queues) or express (default: fifo)",
     [](sweep_request& r, const argument& a) {
       r.policy = static_cast<policy_kind>(to_choice(a, policy_names));
     }},
    {"express-seconds", "X", "the longest run that may use the express lane (default: 1)",
     [](sweep_request& r, const argument& a) { r.express_seconds = to_real(a, 0.01, 1e9); }},
    {"checkpoint-seconds", "X", "time between the checkpoints of a long run (default: 10)",
     [](sweep_request& r, const argument& a) { r.checkpoint_seconds = to_real(a, 0.01, 1e9); }},
    {"run-folders", "", "keep each run's own files, and join their series in series.csv",
     [](sweep_request& r, const argument& a) { r.has_run_folders = to_switch(a); }},
};

bool is_among(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::any_of(names, std::bind_front(detail::same_name, name));
}

void refuse_what_is_out_of_place(std::span<const argument> given) {
  const objector refuse(given);
  refuse({"checkpoint", "resume", "max-rollbacks"}, true,
         "a sweep keeps its checkpoints under --out, and the same command goes on from them");
  refuse({"view", "paused", "view-port"}, true, "the viewer shows one run, not a sweep");
  constexpr std::string_view is_one_space =
      "each run of a sweep is one space; see --jobs, --threads and --hosts";
  const argument* spaces = last_named(given, "spaces");
  refuse({"spaces"}, spaces != nullptr && spaces->value != "1", is_one_space);
  refuse({"job-dir", "listen", "coordinator", "credentials", "rank", "transport"}, true,
         is_one_space);
}

}  // namespace

sweep_request read_sweep_request(const named_model& model,
                                 std::span<const std::string_view> words) {
  sweep_request asked;
  const std::vector<argument> others = apply_own_flags(sweep_flags(), words, asked).others;
  refuse_what_is_out_of_place(others);
  asked.common = with_clock_of(model, request_of(others));
  refuse_what_is_out_of_place(asked.common.given);
  const objector refuse(others);
  refuse({"checkpoint-every"}, asked.common.options.clock == clock_kind::real,
         checkpoints_need_steps);
  asked.has_run_folders |=
      std::ranges::any_of(asked.common.given, is_about_records, &argument::name);
  return asked;
}

std::span<const own_flag<sweep_request>> sweep_flags() { return sweep_flag_table; }

bool is_for_each_run(std::string_view name) {
  const flag* row = find_flag(name);
  return row == nullptr || row->get != nullptr ||
         is_among(name, {"spill-dir", "no-balance", "checkpoint-every"});
}

bool is_about_records(std::string_view name) {
  return is_among(name, {"record-every", "snapshot-every", "snapshot-at", "frame-every"});
}

}  // namespace throng::cli::sweep
