#pragma once

#include <limits>
#include <optional>

#include "throng/cli/plan/curves.hpp"
#include "throng/cli/plan/plan_request.hpp"
#include "throng/cli/plan/survey.hpp"
#include "throng/cli/plan/thread_memory.hpp"

namespace throng::cli::planning {

struct needs {
  /// Of the largest space.
  double peak_bytes = 0;
  double setup_seconds = 0;
  double run_seconds = 0;

  double seconds() const { return setup_seconds + run_seconds; }
};

/// What is known of the whole run without samples.
struct run_outline {
  /// Unset, it goes on until it is quiet.
  std::optional<std::uint64_t> steps = {};
  /// 0 for none.
  std::uint64_t memory_cap = 0;
  /// Of set-up that samples go without.
  double unsampled_seconds = 0;
  /// Whether it follows the edges of a graph all over memory.
  bool is_scattered = false;
};

/// What the whole run will need, worked out from its samples.
class forecast {
public:
  forecast(const survey& measured, const run_outline& run);

  /// On this machine, laid out as the samples were.
  needs here() const;
  /// With a space on each of so many machines, whose cores are as fast as these. Nothing if there
  /// are no samples to tell by, or fewer blocks than machines.
  std::optional<needs> on_cluster(unsigned machines, unsigned threads, link_figures link) const;

  double steps() const { return steps_; }
  /// The time of the run's steps, as a multiple of what its first ones suggest.
  double drift() const { return drift_; }
  /// Whether memory was seen to grow with the steps, and is extrapolated beyond the longest sample.
  bool guesses_growth() const { return guesses_growth_; }

private:
  struct parallel_shares {
    double setup = 0;
    double run = 0;
  };
  /// A run in two spaces, against the same in one.
  struct halving {
    needs ratios;
    /// No space takes less.
    double least_bytes;
    /// What a space sends in a step, by the size of the run.
    std::vector<data_point> traffic;
  };

  void fit_sizes(const survey& measured, bool is_scattered);
  void fit_steps(const survey& measured, double planned);
  void fit_spaces(const comparison& by_spaces);
  /// From what a space needs on one thread.
  needs on_threads(needs alone, double threads, double spaces) const;

  double threads_ = 1;
  double steps_ = 0;
  double blocks_ = 1;
  double drift_ = 1;
  bool guesses_growth_ = false;
  parallel_shares parallel_;
  thread_memory thread_memory_;
  /// Of a block of the whole run.
  double block_share_ = 1;
  double most_bytes_ = std::numeric_limits<double>::infinity();
  needs on_one_thread_;
  double unsampled_seconds_;
  std::optional<halving> halving_;
};

}  // namespace throng::cli::planning
