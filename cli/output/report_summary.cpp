#include <cmath>

#include <fmt/format.h>

#include "throng/cli/output/report.hpp"
#include "throng/cli/system/text.hpp"

namespace throng::cli {
namespace {

/// Not grouped, since a number may be a year or an id.
std::string shown(const result_value& value) {
  if (const double* real = std::get_if<double>(&value); real != nullptr && std::isnan(*real))
    return "none";
  return std::visit(
      []<class T>(const T& held) {
        if constexpr (std::is_same_v<T, named_counts>) {
          return counts_text(held);
        } else {
          return fmt::to_string(held);
        }
      },
      value);
}

std::string heading(const report& run) {
  const settings& options = run.in_force.options;
  const std::string threads = options.threading == threading_kind::active
                                  ? "a thread per actor"
                                  : counted(options.threads, "thread");
  const std::string layout = run.spaces == 1 ? threads : counted(run.spaces, "space");
  return fmt::format("{}: {}, seed {}, {}\n", run.model, counted(run.steps, "step"), options.seed,
                     layout);
}

std::string in_mebibytes(std::uint64_t bytes) {
  return fmt::format("{:.1f} MiB", static_cast<double>(bytes) / (1 << 20));
}

void add_origin(const report& run, std::vector<labelled_line>& lines) {
  for (const std::uint64_t step : run.branched_at) {
    lines.push_back({"branched", "from step " + grouped(step)});
  }
  if (!run.resumed_from || std::ranges::count(run.branched_at, *run.resumed_from) != 0) return;
  lines.push_back({"resumed", "from step " + grouped(*run.resumed_from)});
}

void add_parking(const report& run, std::vector<labelled_line>& lines) {
  space_figures all;
  for (const space_figures& each : run.per_space) {
    all.most_live = std::max(all.most_live, each.most_live);
    all.parked += each.parked;
    all.bytes_spilled += each.bytes_spilled;
  }
  const settings& options = run.in_force.options;
  if (options.max_live == 0 && options.max_memory == 0 && all.parked == 0) return;
  lines.push_back({"most live", grouped(all.most_live)});
  lines.push_back({"parked", grouped(all.parked)});
  lines.push_back({"spilled", in_mebibytes(all.bytes_spilled)});
}

std::string table_of_spaces(const report& run) {
  if (run.spaces == 1) return "";
  const auto row = [](const auto&... cells) {
    return fmt::format("  {:>5} {:>8} {:>13} {:>11} {:>11} {:>12} {:>11} {:>12}\n", cells...);
  };
  const auto in_seconds = [](double time) { return fmt::format("{:.3f} s", time); };
  std::string table = '\n' + row("space", "threads", "actors", "computing", "waiting", "sent",
                                 "local mail", "peak memory");
  for (unsigned space = 0; space < run.spaces; ++space) {
    const auto found = std::ranges::find(run.per_space, space, &space_figures::space);
    table +=
        found == run.per_space.end()
            ? fmt::format("  {:>5} {:>8}\n", space, "lost")
            : row(space, found->threads, grouped(found->actors), in_seconds(found->compute_seconds),
                  in_seconds(found->barrier_seconds), in_mebibytes(found->bytes_sent),
                  fmt::format("{:.1f}%", 100 * found->local_share),
                  in_mebibytes(found->peak_rss_bytes));
  }
  return table;
}

}  // namespace

std::string summary_text(const report& run) {
  std::vector<labelled_line> lines;
  for (const auto& [name, value] : run.results) lines.push_back({name, shown(value)});
  lines.push_back({"actors", grouped(run.counts.actors)});
  lines.push_back({"messages", grouped(run.counts.messages)});
  for (const auto& [label, count] : {std::pair{"dead letters", run.counts.dead_letters},
                                     std::pair{"waiting mail", run.counts.waiting},
                                     std::pair{"failures", run.counts.failures}}) {
    if (count != 0) lines.push_back({label, grouped(count)});
  }
  lines.push_back(
      {"time", fmt::format("{:.3f} s set-up, {:.3f} s run", run.setup_seconds, run.run_seconds)});
  lines.push_back({"peak memory", in_mebibytes(run.peak_rss_bytes())});
  add_parking(run, lines);
  add_origin(run, lines);
  if (run.digest) lines.push_back({"digest", *run.digest});
  if (run.in_force.out) lines.push_back({"written to", run.in_force.out->string()});
  return heading(run) + in_columns(lines) + table_of_spaces(run);
}

}  // namespace throng::cli
