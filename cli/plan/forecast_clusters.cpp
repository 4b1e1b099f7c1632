#include <algorithm>

#include "throng/cli/plan/forecast.hpp"

namespace throng::cli::planning {
namespace {

/// From the figure in two spaces as a share of that in one. Of the whole, a part is divided among
/// the spaces, and each bears the rest, which is at least `least`.
double spread_over(double spaces, double in_two, double least = 0) {
  const double borne = std::min(std::max(2 * in_two - 1, least), in_two);
  return borne + (in_two - borne) * 2 / spaces;
}

}  // namespace

void forecast::fit_spaces(const comparison& by_spaces) {
  const std::vector<sample>& in_one = by_spaces.on_one;
  const std::vector<sample>& in_two = by_spaces.on_several;
  const auto ratio = [&](double sample::* figure) {
    return in_two.back().*figure / in_one.back().*figure;
  };
  // A process's own memory would hide how well the model's is divided.
  const auto whole_bytes = [](std::span<const sample> samples) {
    return extend_cost(against_size(samples, &sample::peak_bytes), 1);
  };
  const auto sent_in_a_step = [](const sample& each) {
    return each.bytes_sent / std::max(each.steps, 1.0);
  };
  halving_ = {{whole_bytes(in_two) / whole_bytes(in_one), ratio(&sample::setup_seconds),
               steps_ > 0 ? ratio(&sample::run_seconds) : 1},
              in_two.front().peak_bytes,
              against_size(in_two, sent_in_a_step)};
}

std::optional<needs> forecast::on_cluster(unsigned machines, unsigned threads,
                                          link_figures link) const {
  const double spaces = machines;
  if (machines == 1) return on_threads(on_one_thread_, threads, 1);
  if (!halving_ || spaces > blocks_) return std::nullopt;
  const auto& [ratios, least_bytes, traffic] = *halving_;
  needs alone = on_one_thread_;
  alone.peak_bytes *= spread_over(spaces, ratios.peak_bytes, least_bytes / alone.peak_bytes);
  alone.setup_seconds *= spread_over(spaces, ratios.setup_seconds);
  alone.run_seconds *= spread_over(spaces, ratios.run_seconds);
  needs each = on_threads(alone, threads, spaces);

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
