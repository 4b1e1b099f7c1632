#include "throng/cli/plan/forecast.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "throng/schedulers/thread_limits.hpp"

namespace throng::cli::planning {
namespace {

constexpr double actors_in_a_full_block = 16'384;
constexpr double mebibyte = 1 << 20;
/// Even a sample that has outgrown the caches finds part of itself there, and needs fewer page
/// tables. For the bundled models, further work is dearer by 0 to 40%.
constexpr double cost_beyond_samples = 1.15;

std::vector<data_point> against_size(std::span<const sample> samples, const auto& figure) {
  std::vector<data_point> points;
  for (const sample& each : samples)
    points.push_back({each.asked.share, std::invoke(figure, each)});
  return points;
}

std::vector<data_point> against_steps(std::span<const sample> samples, double sample::* figure) {
  std::vector<data_point> points;
  for (const sample& each : samples) points.push_back({each.steps, each.*figure});
  return points;
}

double busy_threads(const sample& taken) {
  const double cores = detail::usable_cores();
  return std::max(1.0,
                  std::min<double>(taken.threads, std::min(cores, taken.blocks) / taken.spaces));
}

/// Small runs have small blocks or few. One whose blocks are overfull is a sequential world.
double blocks_of_whole(std::span<const sample> by_size) {
  const sample& top = by_size.back();
  const double by_trend = extend_power(against_size(by_size, &sample::blocks), 1);
  if (top.actors > top.blocks * actors_in_a_full_block) return std::max(by_trend, 1.0);
  return std::max({by_trend, top.actors / top.asked.share / actors_in_a_full_block, 1.0});
}

/// From the figure in two spaces as a share of that in one. Of the whole, a part is divided among
/// the spaces, and each bears the rest, which is at least `least`.
double spread_over(double spaces, double in_two, double least = 0) {
  const double borne = std::min(std::max(2 * in_two - 1, least), in_two);
  return borne + (in_two - borne) * 2 / spaces;
}

}  // namespace

forecast::forecast(const survey& measured, std::optional<std::uint64_t> steps,
                   std::uint64_t memory_cap, double unsampled_seconds)
    : threads_(
          std::min<double>(measured.by_size.back().threads,
                           std::max(1U, detail::usable_cores() / measured.by_size.back().spaces))),
      unsampled_seconds_(unsampled_seconds) {
  if (!measured.by_threads.empty()) {
    const sample& one = measured.by_threads[0];
    const sample& all = measured.by_threads[1];
    parallel_ = {parallel_share(one.setup_seconds, all.setup_seconds, busy_threads(all)),
                 parallel_share(one.run_seconds, all.run_seconds, busy_threads(all))};
  }
  fit_sizes(measured);
  if (steps) fit_steps(measured, static_cast<double>(*steps));
  if (!measured.in_two_spaces.empty()) fit_spaces(measured);

  // What a capped sample takes beyond its cap is buffers, which do not grow with the run.
  const sample& top = measured.by_size.back();
  if (const auto cap = static_cast<double>(memory_cap); cap > 0) {
    const double beyond =
        std::max(top.peak_bytes - cap * top.asked.share, measured.smallest.peak_bytes);
    on_one_thread_.peak_bytes = std::min(on_one_thread_.peak_bytes, cap + beyond);
  }
}

void forecast::fit_sizes(const survey& measured) {
  const auto seconds_alone = [&](double sample::* figure, double parallel) {
    const auto points = against_size(measured.by_size, [&](const sample& each) {
      return each.*figure / time_share(parallel, busy_threads(each));
    });
    return std::lerp(points.back().y, extend_cost(points, 1), cost_beyond_samples);
  };
  // Threads and buffers come with the first few megabytes, and must not pass for a steep rise.
  const double fixed_bytes = std::max(measured.smallest.peak_bytes - 4 * mebibyte, 0.0);
  on_one_thread_ = {
      extend_cost(against_size(measured.by_size, &sample::peak_bytes), 1, fixed_bytes),
      seconds_alone(&sample::setup_seconds, parallel_.setup),
      seconds_alone(&sample::run_seconds, parallel_.run)};
  blocks_ = blocks_of_whole(measured.by_size) / measured.by_size.back().spaces;
  steps_ = std::round(extend_power(against_size(measured.by_size, &sample::steps), 1));
}

void forecast::fit_steps(const survey& measured, double planned) {
  const std::span<const sample> longer = measured.by_steps;
  if (longer.empty()) {
    steps_ = std::min(steps_, planned);
    return;
  }
  const sample& brief = longer.front();
  steps_ = longer.back().has_ended() ? longer.back().steps : planned;
  const double at_first_pace = brief.run_seconds * steps_ / brief.steps;
  const double drift =
      extend_cost(against_steps(longer, &sample::run_seconds), steps_) / at_first_pace;
  // Less is within the noise of so few runs.
  if (std::abs(std::log(drift)) > std::log(1.5)) drift_ = drift;
  on_one_thread_.run_seconds *= drift_ * steps_ / brief.steps;

  const double fixed = measured.smallest.peak_bytes;
  const double before = std::max(brief.peak_bytes - fixed, mebibyte);
  if (longer.back().peak_bytes - brief.peak_bytes < std::max(0.25 * before, 6 * mebibyte)) return;
  const double after = extend_cost(against_steps(longer, &sample::peak_bytes), steps_, fixed);
  const double growth_of_whole =
      (after - brief.peak_bytes) * std::max(1.0, (on_one_thread_.peak_bytes - fixed) / before);
  on_one_thread_.peak_bytes += growth_of_whole;
}

void forecast::fit_spaces(const survey& measured) {
  const auto ratio = [&](double sample::* figure) {
    return measured.in_two_spaces.back().*figure / measured.in_one_space.back().*figure;
  };
  // A process's own memory would hide how well the model's is divided.
  const auto whole_bytes = [](std::span<const sample> samples) {
    return extend_cost(against_size(samples, &sample::peak_bytes), 1);
  };
  const auto sent_in_a_step = [](const sample& each) {
    return each.bytes_sent / std::max(each.steps, 1.0);
  };
  halving_ = {{whole_bytes(measured.in_two_spaces) / whole_bytes(measured.in_one_space),
               ratio(&sample::setup_seconds), steps_ > 0 ? ratio(&sample::run_seconds) : 1},
              measured.in_two_spaces.front().peak_bytes,
              against_size(measured.in_two_spaces, sent_in_a_step)};
}

needs forecast::on_threads(double threads, double spaces) const {
  const double busy = std::clamp(blocks_ / spaces, 1.0, threads);
  return {on_one_thread_.peak_bytes,
          on_one_thread_.setup_seconds * time_share(parallel_.setup, busy) + unsampled_seconds_,
          on_one_thread_.run_seconds * time_share(parallel_.run, busy)};
}

std::optional<needs> forecast::on_cluster(unsigned machines, unsigned threads,
                                          link_figures link) const {
  const double spaces = machines;
  needs each = on_threads(threads, spaces);
  if (machines == 1) return each;
  if (!halving_ || spaces > blocks_) return std::nullopt;
  const auto& [ratios, least_bytes, traffic] = *halving_;
  each.peak_bytes *= spread_over(spaces, ratios.peak_bytes, least_bytes / each.peak_bytes);
  each.setup_seconds *= spread_over(spaces, ratios.setup_seconds);
  each.run_seconds *= spread_over(spaces, ratios.run_seconds);

  // The costs of a link's end and of a marker are those in docs/scaling.md.
  constexpr double seconds_to_link = 4.5e-3;
  constexpr double seconds_per_marker = 29e-6;
  // A space is like half of a smaller run, but with more of the others' actors outside it.
  const double sent = extend_power(traffic, 2 / spaces) * 2 * (1 - 1 / spaces);
  each.setup_seconds += (spaces - 1) * seconds_to_link;
  each.run_seconds = std::max(each.run_seconds, steps_ * sent / link.bytes_per_second) +
                     steps_ * (link.delay_seconds + (spaces - 1) * seconds_per_marker);
  return each;
}

}  // namespace throng::cli::planning
