#include "throng/cli/request/flags.hpp"

#include <array>
#include <vector>

#include <fmt/format.h>

#include "throng/cli/request/values.hpp"
#include "throng/cli/system/text.hpp"
#include "throng/support/spelling.hpp"

namespace throng::cli {
namespace {

constexpr std::array<std::string_view, 2> threading_names{"passive", "active"};
constexpr std::array<std::string_view, 2> clock_names{"steps", "real"};
constexpr std::array<std::string_view, 2> parking_names{"page", "admit"};

std::string name_of(auto kind, std::span<const std::string_view> names) {
  return std::string(names[static_cast<std::size_t>(kind)]);
}

std::string comma_list(const std::vector<std::string>& names) {
  return names.empty() ? "none" : joined(names, ",");
}

std::string comma_list(const std::vector<activity>& kinds) {
  std::vector<std::string> names;
  for (const activity kind : kinds) names.push_back(name_of(kind, activity_names));
  return comma_list(names);
}

std::string comma_list(const std::vector<std::uint64_t>& numbers) {
  std::vector<std::string> names;
  for (const std::uint64_t number : numbers) names.push_back(std::to_string(number));
  return comma_list(names);
}

flag_value cap_of(std::uint64_t cap) { return cap != 0 ? flag_value{cap} : std::nullopt; }

constexpr flag run_flags[] = {
    {"config", "FILE", "read flags and parameters from a TOML file; flags given here win"},
    {"steps", "N", "steps to run after set-up (default: the model's)",
     [](request& r, const argument& a) { r.steps = to_count(a); },
     [](const request& r) -> flag_value { return r.steps; }, flag_scope::job},
    {"seed", "N", "the source of all chance",
     [](request& r, const argument& a) { r.options.seed = to_count(a); },
     [](const request& r) -> flag_value { return r.options.seed; }, flag_scope::job},
    {"threads", "N", "worker threads per space (default: its share of the usable cores)",
     [](request& r, const argument& a) {
       r.options.threads = static_cast<unsigned>(to_count(a, 1, settings::max_threads));
     },
     [](const request& r) -> flag_value {
       if (r.options.threads == 0) return std::nullopt;
       return std::uint64_t{r.options.threads};
     }},
    {"threading", "KIND", "passive (actors share the workers) or active (a thread each)",
     [](request& r, const argument& a) {
       r.options.threading = static_cast<threading_kind>(to_choice(a, threading_names));
     },
     [](const request& r) -> flag_value { return name_of(r.options.threading, threading_names); }},
    {"clock", "KIND", "steps (simulated time) or real (the wall clock)",
     [](request& r, const argument& a) {
       r.options.clock = static_cast<clock_kind>(to_choice(a, clock_names));
     },
     [](const request& r) -> flag_value { return name_of(r.options.clock, clock_names); },
     flag_scope::job},
    {"scheduler", "NAME", "fifo, shuffled, or one that the model adds",
     [](request& r, const argument& a) { r.options.scheduler = to_name(a); },
     [](const request& r) -> flag_value { return r.options.scheduler; }, flag_scope::job},
    {"log", "KINDS", "all, or any of send,process,timeout,spawn,become,kill,service",
     [](request& r, const argument& a) { r.options.log = to_activities(a); },
     [](const request& r) -> flag_value { return comma_list(r.options.log); }},
    {"verify", "", "reload every actor from its bytes each step",
     [](request& r, const argument& a) { r.options.verify = to_switch(a); },
     [](const request& r) -> flag_value { return r.options.verify; }, flag_scope::job},
    {"step-seconds", "X", "the length of a step under the real clock",
     [](request& r, const argument& a) { r.options.step_seconds = to_real(a, 1e-6, 86'400); },
     [](const request& r) -> flag_value { return r.options.step_seconds; }, flag_scope::job},
    {"max-waiting", "N", "the most unmatched messages that an actor may hold",
     [](request& r, const argument& a) { r.options.max_waiting = to_count(a); },
     [](const request& r) -> flag_value { return r.options.max_waiting; }, flag_scope::job},
    {"max-active", "N", "the most actors that may have a thread each",
     [](request& r, const argument& a) { r.options.max_active = to_count(a); },
     [](const request& r) -> flag_value { return r.options.max_active; }},
    {"max-live", "N", "the most actors that a space keeps awake; the rest are parked",
     [](request& r, const argument& a) { r.options.max_live = to_count(a, 1); },
     [](const request& r) { return cap_of(r.options.max_live); }},
    {"max-memory", "SIZE", "the memory that a space may take for the model, such as 256M or 4G",
     [](request& r, const argument& a) { r.options.max_memory = to_bytes(a); },
     [](const request& r) { return cap_of(r.options.max_memory); }},
    {"parking", "POLICY", "page (park idle blocks) or admit (newborns wait until others die)",
     [](request& r, const argument& a) {
       r.options.parking = static_cast<parking_kind>(to_choice(a, parking_names));
     },
     [](const request& r) -> flag_value { return name_of(r.options.parking, parking_names); },
     flag_scope::job},
    {"spill-dir", "DIR", "where parked actors go on disk (default: $TMPDIR, or /var/tmp)",
     [](request& r, const argument& a) { r.options.spill_dir = to_name(a); }},
    {"balance", "", "move blocks from slow spaces to fast ones",
     [](request& r, const argument& a) { r.options.balance = to_switch(a); },
     [](const request& r) -> flag_value { return r.options.balance; }, flag_scope::job},
    {"no-balance", "", "leave every block where it starts",
     [](request& r, const argument& a) { r.options.balance = !to_switch(a); }},
    {"services", "NAMES", "optional services: all, none, or a list of NAME and NAME@SPACE",
     [](request& r, const argument& a) {
       r.options.services = to_list(a);
       std::erase(r.options.services, "none");
     },
     [](const request& r) -> flag_value { return comma_list(r.options.services); },
     flag_scope::job},
    {"out", "DIR", "write series.csv, manifest.json and the model's files there",
     [](request& r, const argument& a) { r.out = to_name(a); }},
    {"record-every", "N", "steps between rows of series.csv",
     [](request& r, const argument& a) { r.records.record_every = to_count(a, 1); },
     [](const request& r) -> flag_value { return r.records.record_every; }, flag_scope::job},
    {"snapshot-every", "N", "steps between tables of all places and agents (default: none)",
     [](request& r, const argument& a) { r.records.snapshot_every = to_count(a, 1); },
     [](const request& r) -> flag_value { return r.records.snapshot_every; }, flag_scope::job},
    {"snapshot-at", "STEPS", "a list of steps that get such tables",
     [](request& r, const argument& a) {
       r.records.snapshot_at.clear();
       for (std::string& step : to_list(a)) {
         if (step != "none")
           r.records.snapshot_at.push_back(to_count({a.name, std::move(step), a.origin}));
       }
     },
     [](const request& r) -> flag_value { return comma_list(r.records.snapshot_at); },
     flag_scope::job},
    {"frame-every", "N", "steps between pictures (default: the last step alone)",
     [](request& r, const argument& a) { r.records.frame_every = to_count(a, 1); },
     [](const request& r) -> flag_value { return r.records.frame_every; }, flag_scope::job},
    {"checkpoint", "DIR", "save the run there at its end, and on SIGINT, SIGTERM or SIGUSR1",
     [](request& r, const argument& a) { r.checkpoint = to_name(a); }},
    {"checkpoint-every", "N", "steps between further checkpoints (default: none)",
     [](request& r, const argument& a) { r.saving.every_steps = to_count(a, 1); }},
    {"resume", "DIR", "go on from the newest whole checkpoint there, up to --steps",
     [](request& r, const argument& a) { r.options.resume = to_name(a); }},
    {"overwrite", "", "let --out and --checkpoint replace another run's files",
     [](request& r, const argument& a) { r.overwrite = to_switch(a); }},
    {"view", "", "serve the viewer while the run lasts, and print its address",
     [](request& r, const argument& a) { r.view = to_switch(a); }},
    {"paused", "", "with --view: wait at step 0, and at the end",
     [](request& r, const argument& a) { r.paused = to_switch(a); }},
    {"view-port", "N", "with --view: the port to listen on (default: any that is free)",
     [](request& r, const argument& a) {
       r.view_port = static_cast<std::uint16_t>(to_count(a, 1, 65'535));
     }},
    {"json", "", "print one JSON object in place of the summary",
     [](request& r, const argument& a) { r.json = to_switch(a); }},
    {"help", "", "show this help"},
};

}  // namespace

std::span<const flag> flags() { return run_flags; }

const flag* find_flag(std::string_view name) {
  for (const std::span<const flag> rows : {flags(), launch_flags()}) {
    for (const flag& row : rows) {
      if (detail::same_name(row.name, name)) return &row;
    }
  }
  return nullptr;
}

std::string to_text(const flag_value& value, std::string_view if_empty) {
  if (!value) return std::string(if_empty);
  return std::visit([](const auto& held) { return fmt::to_string(held); }, *value);
}

}  // namespace throng::cli
