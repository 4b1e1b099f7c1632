#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "throng/cli/plan/plan_text.hpp"
#include "throng/cli/plan/sampler.hpp"
#include "throng/cli/system/text.hpp"
#include "throng/support/memory.hpp"

namespace throng::cli::planning {
namespace {

using detail::amount_of_memory;

std::string with_three_digits(double number) {
  const int magnitude = number > 0 ? static_cast<int>(std::floor(std::log10(number))) : 2;
  return fmt::format("{:.{}f}", number, std::max(0, 2 - magnitude));
}

std::string prediction_lines(const plan& answer) {
  const prediction& predicted = *answer.predicted;
  const needs here = predicted.whole.here();
  const sample& top = predicted.largest();
  std::vector<std::string> names;
  for (const size_parameter& size : predicted.scaled) names.push_back("--" + size.name);
  const labelled_line lines[] = {
      {"peak memory", amount_of_memory(here.peak_bytes) + (top.spaces > 1 ? " in a space" : "")},
      {"time", fmt::format("{} ({} set-up, {} run)", seconds_text(here.seconds()),
                           seconds_text(here.setup_seconds), seconds_text(here.run_seconds))},
      {"scaled", names.empty() ? "nothing" : joined(names, " ")}};
  return fmt::format("{}: predicted for {} on this machine, with {}\n{}", answer.model,
                     counted(as_whole(predicted.whole.steps()), "step"),
                     top.spaces > 1 ? counted(top.spaces, "space") : counted(top.threads, "thread"),
                     in_columns(lines));
}

std::string sample_table(const prediction& predicted) {
  const auto row = [](const auto&... cells) {
    return fmt::format("  {:>7} {:>7} {:>6} {:>4} {:>9} {:>9} {:>9}  {}\n", cells...);
  };
  std::string table = "\nMeasured:\n" +
                      row("steps", "threads", "spaces", "runs", "set-up", "run", "memory", "size");
  for (const sample& each : predicted.samples()) {
    table +=
        row(each.steps, each.threads, each.spaces, each.repeats,
            fmt::format("{:.3f} s", each.setup_seconds), fmt::format("{:.3f} s", each.run_seconds),
            amount_of_memory(each.peak_bytes), sizes_text(each.asked));
  }
  return table;
}

std::string frontier_table(const plan& answer, const plan_request& asked) {
  const auto row = [](const auto&... cells) {
    return fmt::format("{} {:>10} {:>10} {:>7} {:>11}  {}\n", cells...);
  };
  const auto& [frontier, dominated] = answer.offers;
  std::string table =
      fmt::format("\nFrontier, billed by the {}: {} of {}\n",
                  asked.billing == billing_unit::hour ? "hour" : "second", frontier.size(),
                  counted(frontier.size() + dominated.size(), "cluster")) +
      row(" ", "cost", "time", "threads", "memory each", "machines");
  for (const offer& each : frontier) {
    table +=
        row(&each == answer.chosen() ? "*" : " ", money_text(each.cost), seconds_text(each.seconds),
            each.threads, each.room ? amount_of_memory(each.room->least_bytes_each) : "unknown",
            cluster_text(each));
  }
  return table;
}

std::string choice_lines(const plan& answer, const plan_request& asked) {
  const offer& choice = *answer.chosen();
  std::vector<labelled_line> lines{
      {"layout", fmt::format("1 space with {} on each machine", counted(choice.threads, "thread"))},
      {"time", seconds_text(choice.seconds)},
      {"cost", money_text(choice.cost)}};
  if (answer.steps > 0)
    lines.push_back({"cost of a step", money_text(choice.cost / *answer.steps)});
  if (asked.wanted && asked.wanted->kind == goal::budget) {
    lines.push_back({"unspent", money_text(asked.wanted->limit - choice.cost)});
  }
  if (const auto& room = choice.room) {
    lines.push_back({"memory of a worker", fmt::format("at least {}, and {} for each of the most",
                                                       amount_of_memory(room->least_bytes_each),
                                                       amount_of_memory(room->most_bytes_each))});
    lines.push_back(
        {"workers", fmt::format("at most {}; the free memory holds {}", grouped(room->most_workers),
                                grouped(room->workers_beside_taken))});
  }
  if (answer.graph) {
    lines.push_back(
        {"performance index", fmt::format("{:.3g}", performance_index(choice, *answer.graph))});
  }
  return fmt::format("\nChoice: {}\n{}", cluster_text(choice), in_columns(lines));
}

}  // namespace

std::uint64_t as_whole(double number) {
  return static_cast<std::uint64_t>(std::min(std::round(number), 0x1p63));
}

std::string cluster_text(const timing& cluster) {
  return fmt::format("{} x {}", cluster.count, as_one_line(cluster.kind.name));
}

std::string money_text(double amount) {
  return amount < 1 ? with_three_digits(amount) : fmt::format("{:.2f}", amount);
}

std::string seconds_text(double seconds) {
  return seconds < 7200 ? with_three_digits(seconds) + " s"
                        : with_three_digits(seconds / 3600) + " h";
}

std::string plan_summary(const plan& answer, const plan_request& asked) {
  std::string text;
  if (answer.predicted) text += prediction_lines(answer) + sample_table(*answer.predicted);
  if (!answer.offers.frontier.empty()) text += frontier_table(answer, asked);
  if (answer.choice) text += choice_lines(answer, asked);
  text += '\n' + joined(answer.notes, "\n") + '\n';
  return text.substr(text.find_first_not_of('\n'));
}

}  // namespace throng::cli::planning
