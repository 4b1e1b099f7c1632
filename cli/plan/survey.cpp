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
    return each.run_seconds > least_telling_seconds || &each == &top;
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

trial laid_out(const sample& like, unsigned threads, std::optional<unsigned> spaces = {}) {
  trial wanted = like.asked;
  wanted.threads = threads;
  wanted.spaces = spaces;
  return wanted;
}

std::vector<sample> measure_threads(std::span<const sample> rungs, sampler& runs, double seconds) {
  const sample& like = affordable_alone(rungs, seconds / 2.5).back();
  const unsigned cores = detail::usable_cores() / like.spaces;
  if (cores < 2) return {};
  return runs.measure(std::array{laid_out(like, 1), laid_out(like, cores)}, seconds);
}

void measure_spaces(std::span<const sample> rungs, sampler& runs, double seconds,
                    survey& found) try {
  rungs = affordable_alone(rungs, seconds / 3.5);
  std::vector<trial> trials;
  for (const sample& like : rungs.last(std::min<std::size_t>(rungs.size(), 2))) {
    for (const unsigned spaces : {1U, 2U}) trials.push_back(laid_out(like, 1, spaces));
  }
  for (const sample& taken : runs.measure(trials, seconds)) {
    (taken.spaces == 1 ? found.in_one_space : found.in_two_spaces).push_back(taken);
  }
} catch (const sample_failure&) {  // NOLINT(bugprone-empty-catch)
  // A model that cannot be spread is planned for single machines.
}

}  // namespace

survey take_survey(std::span<const size_parameter> sizes, sampler& runs, survey_scope scope) try {
  const std::vector<sample> rungs = climb_sizes(sizes, runs);
  const auto top = std::span(rungs).last(std::min<std::size_t>(rungs.size(), 3));
  const bool lacks_blocks = top.size() > 1 && top[top.size() - 2].blocks < top.back().threads;
  const bool needs_threads = scope.other_machines || lacks_blocks;
  const auto share_left = [&](double share) { return share * runs.seconds_left(); };

  survey found{rungs.front(), measure_sizes(top, runs, share_left(needs_threads ? 0.45 : 0.7))};
  if (needs_threads) found.by_threads = measure_threads(rungs, runs, share_left(0.35));
  if (scope.clusters) measure_spaces(rungs, runs, share_left(0.65), found);
  found.by_steps = measure_steps(found.by_size, runs);
  return found;
} catch (const sample_failure& failed) {
  failed.raise();
}

}  // namespace throng::cli::planning
