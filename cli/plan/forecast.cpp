#include "throng/cli/plan/forecast.hpp"

#include <algorithm>
#include <cmath>

namespace throng::cli::planning {
namespace {

constexpr double actors_in_a_full_block = 16'384;
constexpr double mebibyte = 1 << 20;
/// Even a sample that has outgrown the caches finds part of itself there, and needs fewer page
/// tables, so further work is dearer. A graph's reads, which cannot be fetched ahead, feel it most.
constexpr double cost_beyond_samples = 1.1;
constexpr double scattered_cost_beyond_samples = 1.3;

std::vector<data_point> against_steps(std::span<const sample> samples, double sample::* figure) {
  std::vector<data_point> points;
  for (const sample& each : samples) points.push_back({each.steps, each.*figure});
  return points;
}

/// Small runs have small blocks or few. One whose blocks are overfull is a sequential world.
double blocks_of_whole(std::span<const sample> by_size) {
  const sample& top = by_size.back();
  const double by_trend = extend_power(against_size(by_size, &sample::blocks), 1);
  if (top.actors > top.blocks * actors_in_a_full_block) return std::max(by_trend, 1.0);
  return std::max({by_trend, top.actors / top.asked.share / actors_in_a_full_block, 1.0});
}

}  // namespace

forecast::forecast(const survey& measured, const run_outline& run)
    : thread_memory_(measured.by_threads), unsampled_seconds_(run.unsampled_seconds) {
  const sample& top = measured.by_size.back();
  threads_ = std::min(top.threads, std::max(1U, top.cores / top.spaces));
  if (!measured.by_threads.empty()) {
    const sample& one = measured.by_threads.on_one.back();
    const sample& all = measured.by_threads.on_several.back();
    parallel_ = {parallel_share(one.setup_seconds, all.setup_seconds, all.busy_threads()),
                 parallel_share(one.run_seconds, all.run_seconds, all.busy_threads())};
  }
  fit_sizes(measured, run.is_scattered);
  if (run.steps) fit_steps(measured, static_cast<double>(*run.steps));
  if (!measured.by_spaces.empty()) fit_spaces(measured.by_spaces);

  // What a capped sample takes beyond its cap is buffers, which do not grow with the run.
  if (const auto cap = static_cast<double>(run.memory_cap); cap > 0) {
    most_bytes_ =
        cap + std::max(top.peak_bytes - cap * top.asked.share, measured.smallest.peak_bytes);
  }
}

void forecast::fit_sizes(const survey& measured, bool is_scattered) {
  const double dearer = is_scattered ? scattered_cost_beyond_samples : cost_beyond_samples;
  const auto seconds_alone = [&](double sample::* figure, double parallel) {
    const auto points = against_size(measured.by_size, [&](const sample& each) {
      return each.*figure / time_share(parallel, each.busy_threads());
    });
    return std::lerp(points.back().y, extend_cost(points, 1), dearer);
  };
  const auto bytes_alone = against_size(measured.by_size, [&](const sample& each) {
    return thread_memory_.peak_on_one_thread(each);
  });
  // Threads and buffers come with the first few megabytes, and must not pass for a steep rise.
  const double fixed_bytes = std::max(measured.smallest.peak_bytes - 4 * mebibyte, 0.0);
  on_one_thread_ = {extend_cost(bytes_alone, 1, fixed_bytes),
                    seconds_alone(&sample::setup_seconds, parallel_.setup),
                    seconds_alone(&sample::run_seconds, parallel_.run)};
  const double blocks = blocks_of_whole(measured.by_size);
  block_share_ = 1 / blocks;
  blocks_ = blocks / measured.by_size.back().spaces;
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
  guesses_growth_ = steps_ > longer.back().steps;
  const double after = extend_growth(against_steps(longer, &sample::peak_bytes), steps_, fixed);
  const double growth_of_whole =
      (after - brief.peak_bytes) * std::max(1.0, (on_one_thread_.peak_bytes - fixed) / before);
  on_one_thread_.peak_bytes += growth_of_whole;
}

needs forecast::on_threads(needs alone, double threads, double spaces) const {
  const double busy = std::clamp(blocks_ / spaces, 1.0, threads);
  return {std::min(alone.peak_bytes + thread_memory_.extra_bytes(busy, block_share_), most_bytes_),
          alone.setup_seconds * time_share(parallel_.setup, busy) + unsampled_seconds_,
          alone.run_seconds * time_share(parallel_.run, busy)};
}

needs forecast::here() const { return on_threads(on_one_thread_, threads_, 1); }

}  // namespace throng::cli::planning
