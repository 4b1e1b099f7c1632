#include "throng/cli/plan/ladder.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "throng/support/memory.hpp"

namespace throng::cli::planning {
namespace {

constexpr double rung_ratio = 4;
constexpr double usual_share = 0.1;
constexpr double first_units = 256;
constexpr std::uint64_t scouting_steps = 10;

/// A whole number of rungs below the top one, so that the ladder ends on that.
double first_share(std::span<const size_parameter> sizes, double top) {
  if (sizes.empty()) return 1;
  const double rungs = std::log(top * sizes.front().units / first_units) / std::log(rung_ratio);
  return top / std::pow(rung_ratio, std::max(std::ceil(rungs), 2.0));
}

/// How many times larger than the last sample the next may be.
double affordable_growth(std::span<const sample> rungs, const sampler& runs) {
  const sample& last = rungs.back();
  const double fixed_bytes = rungs.front().peak_bytes;
  const double spare_bytes = 0.85 * runs.limits().bytes / last.spaces - fixed_bytes;
  // Time is left for three rounds of the top three sizes, and for longer runs.
  const double spare_seconds = runs.limits().seconds / 9 - rungs.front().wall_seconds;
  return std::min(spare_bytes / std::max(last.peak_bytes - fixed_bytes, 1.0),
                  spare_seconds / (last.setup_seconds + last.run_seconds));
}

/// Whether the samples tell little of larger runs: there is no line through them yet, or the last
/// is brief and fits in the cache.
bool is_slight(std::span<const sample> rungs) {
  constexpr double brief_seconds = 0.5;
  return rungs.size() < 2 || (rungs.back().wall_seconds < brief_seconds &&
                              rungs.back().peak_bytes - rungs.front().peak_bytes < cache_bytes);
}

[[noreturn]] void refuse_limits(const trial& least, const sampler& runs) {
  throw input_error(fmt::format(
      "a sample with {} does not end within the limits of {:g} s and {}; raise --sample-seconds "
      "or --sample-memory, {}or name the model's size with --scale",
      sizes_text(least), runs.limits().seconds, detail::amount_of_memory(runs.limits().bytes),
      least.steps ? "" : "give --steps, "));
}

}  // namespace

std::optional<std::uint64_t> planned_steps(const sampler& runs) {
  return runs.run().steps ? runs.run().steps : runs.model().default_steps;
}

std::vector<sample> climb_sizes(std::span<const size_parameter> sizes, sampler& runs) {
  const std::optional<double> fixed_top = runs.limits().share;
  const double top = fixed_top.value_or(usual_share);
  std::optional<std::uint64_t> steps = planned_steps(runs);
  if (steps) steps = std::min(*steps, scouting_steps);

  std::vector<sample> rungs;
  std::optional<sample_failure> refusal;
  trial next;
  for (double share = first_share(sizes, top);;) {
    next = shrunk_to(share, sizes, runs.scratch());
    next.steps = steps;
    const double seconds_before = runs.seconds_left();
    try {
      if (rungs.empty() || next.share > rungs.back().asked.share) {
        const auto taken = runs.take(next, runs.seconds_left() / (rungs.size() < 2 ? 2 : 3));
        if (!taken && rungs.empty() && steps > 1U) {
          steps = 1;
          continue;
        }
        if (!taken) break;
        rungs.push_back(*taken);
        refusal.reset();
      }
    } catch (const sample_failure& failed) {
      // A model may fail for being too small, but not once a smaller one has run or it is slow to.
      if (!rungs.empty()) failed.raise();
      refusal = failed;
      if (seconds_before - runs.seconds_left() > std::max(runs.limits().seconds / 50, 0.25)) break;
    }
    const double highest = share < top || fixed_top || !is_slight(rungs) ? top : 1;
    const double growth = rungs.size() < 2 ? rung_ratio : affordable_growth(rungs, runs);
    if (share >= highest || growth < 2) break;
    share = std::min(share * std::min(growth, rung_ratio), highest);
  }
  if (refusal) refusal->raise();
  if (rungs.size() < 2 && (rungs.empty() || rungs[0].asked.share < 1)) refuse_limits(next, runs);
  return rungs;
}

}  // namespace throng::cli::planning
