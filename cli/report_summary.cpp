#include <fmt/format.h>

#include "throng/cli/report.hpp"
#include "throng/cli/text.hpp"

namespace throng::cli {
namespace {

std::string grouped(std::uint64_t count) { return fmt::to_string(fmt::group_digits(count)); }

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

std::string heading(const report& run) {
  const settings& options = run.in_force.options;
  const std::string threads = options.threading == threading_kind::active
                                  ? "a thread per actor"
                                  : counted(options.threads, "thread");
  return fmt::format("{}: {}, seed {}, {}\n", run.model, counted(run.steps, "step"), options.seed,
                     threads);
}

}  // namespace

std::string summary_text(const report& run) {
  constexpr double mebibyte = 1 << 20;
  std::vector<labelled_line> lines;
  // Results are not grouped, since a number may be a year or an id.
  for (const auto& [name, value] : run.results) {
    lines.push_back(
        {name, std::visit([](const auto& held) { return fmt::to_string(held); }, value)});
  }
  lines.push_back({"actors", grouped(run.counts.actors)});
  lines.push_back({"messages", grouped(run.counts.messages)});
  for (const auto& [label, count] : {std::pair{"dead letters", run.counts.dead_letters},
                                     std::pair{"waiting mail", run.counts.waiting},
                                     std::pair{"failures", run.counts.failures}}) {
    if (count != 0) lines.push_back({label, grouped(count)});
  }
  lines.push_back(
      {"time", fmt::format("{:.3f} s set-up, {:.3f} s run", run.setup_seconds, run.run_seconds)});
  lines.push_back({"peak memory",
                   fmt::format("{:.1f} MiB", static_cast<double>(run.peak_rss_bytes) / mebibyte)});
  if (run.digest) lines.push_back({"digest", *run.digest});
  if (run.in_force.out) lines.push_back({"written to", run.in_force.out->string()});
  return heading(run) + in_columns(lines);
}

}  // namespace throng::cli
