#include "throng/cli/flags.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "throng/cli/text.hpp"
#include "throng/cli/values.hpp"
#include "throng/engine/spelling.hpp"

namespace throng::cli {
namespace {

constexpr std::array<std::string_view, 2> threading_names{"passive", "active"};
constexpr std::array<std::string_view, 2> clock_names{"steps", "real"};

std::string name_of(auto kind, std::span<const std::string_view> names) {
  return std::string(names[static_cast<std::size_t>(kind)]);
}

std::string comma_list(const std::vector<activity>& kinds) {
  std::vector<std::string> names;
  for (const activity kind : kinds) names.push_back(name_of(kind, activity_names));
  return names.empty() ? "none" : joined(names, ",");
}

constexpr flag table[] = {
    {"config", "FILE", "read flags and parameters from a TOML file; flags given here win"},
    {"steps", "N", "steps to run after set-up (default: the model's)",
     [](request& r, const argument& a) { r.steps = to_count(a); },
     [](const request& r) -> flag_value { return r.steps; }},
    {"seed", "N", "the source of all chance",
     [](request& r, const argument& a) { r.options.seed = to_count(a); },
     [](const request& r) -> flag_value { return r.options.seed; }},
    {"threads", "N", "worker threads (default: every usable core)",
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
     [](const request& r) -> flag_value { return name_of(r.options.clock, clock_names); }},
    {"scheduler", "NAME", "fifo, shuffled, or one that the model adds",
     [](request& r, const argument& a) { r.options.scheduler = to_name(a); },
     [](const request& r) -> flag_value { return r.options.scheduler; }},
    {"log", "KINDS", "all, or any of send,process,timeout,spawn,become,kill,service",
     [](request& r, const argument& a) { r.options.log = to_activities(a); },
     [](const request& r) -> flag_value { return comma_list(r.options.log); }},
    {"verify", "", "reload every actor from its bytes each step",
     [](request& r, const argument& a) { r.options.verify = to_switch(a); },
     [](const request& r) -> flag_value { return r.options.verify; }},
    {"step-seconds", "X", "the length of a step under the real clock",
     [](request& r, const argument& a) { r.options.step_seconds = to_real(a, 1e-6, 86'400); },
     [](const request& r) -> flag_value { return r.options.step_seconds; }},
    {"max-waiting", "N", "the most unmatched messages that an actor may hold",
     [](request& r, const argument& a) { r.options.max_waiting = to_count(a); },
     [](const request& r) -> flag_value { return r.options.max_waiting; }},
    {"max-active", "N", "the most actors that may have a thread each",
     [](request& r, const argument& a) { r.options.max_active = to_count(a); },
     [](const request& r) -> flag_value { return r.options.max_active; }},
    {"out", "DIR", "write manifest.json and the model's files there",
     [](request& r, const argument& a) { r.out = to_name(a); }},
    {"overwrite", "", "let --out replace another run's files",
     [](request& r, const argument& a) { r.overwrite = to_switch(a); }},
    {"json", "", "print one JSON object in place of the summary",
     [](request& r, const argument& a) { r.json = to_switch(a); }},
    {"help", "", "show this help"},
};

}  // namespace

std::span<const flag> flags() { return table; }

const flag* find_flag(std::string_view name) {
  const flag* row = std::ranges::find_if(
      table, [name](const flag& each) { return detail::same_name(each.name, name); });
  return row == std::end(table) ? nullptr : row;
}

}  // namespace throng::cli
