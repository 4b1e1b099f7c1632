#pragma once

#include <optional>

#include "throng/cli/plan/curves.hpp"
#include "throng/cli/plan/plan_request.hpp"
#include "throng/cli/plan/survey.hpp"

namespace throng::cli::planning {

struct needs {
  /// Of the largest space.
  double peak_bytes = 0;
  double setup_seconds = 0;
  double run_seconds = 0;

  double seconds() const { return setup_seconds + run_seconds; }
};

/// What the whole run will need, worked out from its samples.
class forecast {
public:
  /// Without `steps`, the run goes on until it is quiet. `unsampled_seconds` add to its set-up.
  forecast(const survey& measured, std::optional<std::uint64_t> steps, std::uint64_t memory_cap,
           double unsampled_seconds);

  /// On this machine, laid out as the samples were.
  needs here() const { return on_threads(threads_); }
  /// With a space on each of so many machines, whose cores are as fast as these. Nothing if there
  /// are no samples to tell by, or fewer blocks than machines.
  std::optional<needs> on_cluster(unsigned machines, unsigned threads, link_figures link) const;

  double steps() const { return steps_; }
  /// The time of the run's steps, as a multiple of what its first ones suggest.
  double drift() const { return drift_; }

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

  void fit_sizes(const survey& measured);
  void fit_steps(const survey& measured, double planned);
  void fit_spaces(const survey& measured);
  needs on_threads(double threads, double spaces = 1) const;

  double threads_;
  double steps_ = 0;
  double blocks_ = 1;
  double drift_ = 1;
  parallel_shares parallel_;
  needs on_one_thread_;
  double unsampled_seconds_;
  std::optional<halving> halving_;
};

}  // namespace throng::cli::planning
