#include "throng/cli/sweep/summary.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "throng/cli/sweep/folder.hpp"
#include "throng/cli/system/json_text.hpp"
#include "throng/cli/system/text.hpp"

namespace throng::cli::sweep {

summary::summary(const brief& swept, journal& outcomes, std::uint64_t done_before,
                 double wall_seconds)
    : sweep(swept), earlier(done_before), seconds(wall_seconds) {
  outcomes.for_each([this](const Outcome& outcome) {
    const bool is_ok = outcome.status() == Outcome::OK;
    ++(is_ok ? succeeded : failed);
    if (!is_ok && !first_failure) first_failure = outcome;
    seconds_of_runs += outcome.seconds();
    waiting& queue = by_queue[std::string{sweep.matrix.queue_of(outcome.run())}];
    ++queue.runs;
    queue.total_seconds += outcome.waited_seconds();
    queue.most_seconds = std::max(queue.most_seconds, outcome.waited_seconds());
  });
}

std::string summary::text() const {
  std::vector<labelled_line> lines{{"ok", grouped(succeeded)}};
  if (earlier != 0) lines.back().text += fmt::format(", of which {} from before", grouped(earlier));
  if (failed != 0) lines.push_back({"failed", grouped(failed)});
  lines.push_back(
      {"time", fmt::format("{:.3f} s; the runs add up to {:.3f} s", seconds, seconds_of_runs)});
  for (const auto& [name, queue] : by_queue) {
    lines.push_back({name.empty() ? "waited" : "waited in " + as_one_line(name),
                     fmt::format("{:.3f} s on average, {:.3f} s at most", queue.mean_seconds(),
                                 queue.most_seconds)});
  }
  lines.push_back({"written to", sweep.asked.common.out.value() / runs_table_name});
  return fmt::format("{}: {}, {} of {}\n{}", sweep.model.name, counted(sweep.matrix.runs(), "run"),
                     counted(sweep.asked.replicates, "replicate"),
                     counted(sweep.matrix.points(), "point"), in_columns(lines));
}

std::string summary::json_text() const {
  json queues = json::object();
  for (const auto& [name, queue] : by_queue) {
    queues[name] = {{"runs", queue.runs},
                    {"mean_waited_seconds", queue.mean_seconds()},
                    {"most_waited_seconds", queue.most_seconds}};
  }
  const json object{
      {"model", sweep.model.name}, {"runs", sweep.matrix.runs()},
      {"ok", succeeded},           {"failed", failed},
      {"from_before", earlier},    {"seconds", {{"sweep", seconds}, {"runs", seconds_of_runs}}},
      {"queues", queues}};
  return text_of(object);
}

}  // namespace throng::cli::sweep
