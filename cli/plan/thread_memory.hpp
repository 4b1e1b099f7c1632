#pragma once

#include <vector>

#include "throng/cli/plan/curves.hpp"
#include "throng/cli/plan/survey.hpp"

namespace throng::cli::planning {

/// What each further thread adds to the memory of a space. That is scratch for the block in hand,
/// so it grows with the blocks of small runs, and no further once they are full.
class thread_memory {
public:
  /// Without samples, threads take nothing.
  explicit thread_memory(const comparison& by_threads);

  /// Of all but the first of `busy` threads, for blocks of that share of the run.
  double extra_bytes(double busy, double block_share) const;
  double peak_on_one_thread(const sample& taken) const;

private:
  /// Against the share of a block.
  std::vector<data_point> bytes_each_;
  /// Against the share of a sample.
  std::vector<data_point> peak_alone_;
};

}  // namespace throng::cli::planning
