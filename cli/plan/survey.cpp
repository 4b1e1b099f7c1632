#include "throng/cli/plan/survey.hpp"

#include <algorithm>
#include <cmath>

#include "throng/cli/plan/ladder.hpp"
#include "throng/schedulers/thread_limits.hpp"

namespace throng::cli::planning {
namespace {

/// The most steps with which a sample like this one takes no more than `seconds`.
double affordable_steps(const sample& brief, double seconds) {
  const double pace = brief.run_seconds / std::max(brief.steps, 1.0);
  return std::floor((seconds - (brief.wall_seconds - brief.run_seconds)) / std::max(pace, 1e-9));
}

std::vector<sample> measure_sizes(std::span<const sample> rungs, sampler& runs, double seconds) {
  constexpr double rounds_of_all_sizes = 3 * 1.35;
  std::vector<trial> trials;
  for (const sample& rung : rungs) trials.push_back(rung.asked);
  if (const auto planned = planned_steps(runs)) {
    const double steps = affordable_steps(rungs.back(), seconds / rounds_of_all_sizes);
    for (trial& each : trials) {
      if (steps <= static_cast<double>(*each.steps)) continue;
      each.steps = std::min(static_cast<std::uint64_t>(steps), *planned);
    }
  }
  // Later steps may be so much dearer that only the brief runs fit.
  const std::vector<sample> measured = runs.measure(trials, seconds);
  return measured.empty() ? std::vector(rungs.begin(), rungs.end()) : measured;
}

/// A smaller size can afford the steps that the largest could not, and shows if they get dearer.
std::vector<sample> measure_steps(std::span<const sample> by_size, sampler& runs) {
  constexpr double least_telling_seconds = 0.03;
  const auto planned = planned_steps(runs);
  const sample& top = by_size.back();
  if (top.has_ended() || top.asked.steps == planned) return {};
  const sample& brief = *std::ranges::find_if(by_size, [&](const sample& each) {
    return (each.run_seconds > least_telling_seconds && !each.has_ended()) || &each == &top;
  });
  // Taken again, since the machine's load may have changed.
  std::vector<sample> longer = runs.measure({&brief.asked, 1}, runs.seconds_left() / 8);
  if (longer.empty()) longer.push_back(brief);
  while (!longer.back().has_ended() && longer.back().asked.steps != planned) {
    const sample& last = longer.back();
    const double steps =
        std::min(4 * last.steps, affordable_steps(last, runs.seconds_left() / 1.5));
    if (steps < std::min(2 * last.steps, static_cast<double>(*planned))) break;
    trial next = last.asked;
    next.steps = std::min(static_cast<std::uint64_t>(steps), *planned);
    const std::optional<sample> taken = runs.take(next, runs.seconds_left());
    if (!taken) break;
    longer.push_back(*taken);
  }
  return longer;
}

/// The rungs up to the largest that takes no more than `seconds` on one thread.
std::span<const sample> affordable_alone(std::span<const sample> rungs, double seconds) {
  while (rungs.size() > 1 && rungs.back().wall_seconds * rungs.back().threads > seconds) {
    rungs = rungs.first(rungs.size() - 1);
  }
  return rungs;
}

struct layout {
  unsigned threads;
  std::optional<unsigned> spaces = {};
};

/// At the largest two sizes that there is time for.
comparison compare(layout one, layout several, std::span<const sample> rungs, sampler& runs,
                   double seconds) {
  rungs = affordable_alone(rungs, seconds / 3.5);
  std::vector<trial> trials;
  for (const sample& like : rungs.last(std::min<std::size_t>(rungs.size(), 2))) {
    for (const auto [threads, spaces] : {one, several}) {
      trial& wanted = trials.emplace_back(like.asked);
      wanted.threads = threads;
      wanted.spaces = spaces;
    }
  }
  comparison found;
  for (const sample& taken : runs.measure(trials, seconds)) {
    (found.on_one.size() == found.on_several.size() ? found.on_one : found.on_several)
        .push_back(taken);
  }
  return found;
}

comparison compare_threads(std::span<const sample> rungs, sampler& runs, double seconds) {
  const unsigned cores = detail::usable_cores() / rungs.back().spaces;
  return cores < 2 ? comparison{} : compare({1}, {cores}, rungs, runs, seconds);
}

comparison compare_spaces(std::span<const sample> rungs, sampler& runs, double seconds) try {
  return compare({1, 1}, {1, 2}, rungs, runs, seconds);
} catch (const sample_failure&) {
  return {};  // A model that cannot be spread is planned for single machines.
}

/// Whether the whole run will have more threads busy than these sizes, or each with more to hold.
bool threads_will_differ(std::span<const sample> top) {
  if (top.size() < 2 || top.back().threads == 1 || top.back().asked.share == 1) return false;
  const sample& before = top[top.size() - 2];
  return before.blocks < top.back().threads ||
         top.back().block_share() > 1.5 * before.block_share();
}

}  // namespace

survey take_survey(std::span<const size_parameter> sizes, sampler& runs, survey_scope scope) try {
  const std::vector<sample> rungs = climb_sizes(sizes, runs);
  const auto top = std::span(rungs).last(std::min<std::size_t>(rungs.size(), 3));
  const bool needs_threads = scope.other_machines || threads_will_differ(top);
  const auto share_left = [&](double share) { return share * runs.seconds_left(); };

  survey found{rungs.front(), measure_sizes(top, runs, share_left(needs_threads ? 0.45 : 0.7))};
  if (needs_threads) found.by_threads = compare_threads(rungs, runs, share_left(0.35));
  if (scope.clusters) found.by_spaces = compare_spaces(rungs, runs, share_left(0.65));
  found.by_steps = measure_steps(found.by_size, runs);
  return found;
} catch (const sample_failure& failed) {
  failed.raise();
}

}  // namespace throng::cli::planning
