#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "throng/schedulers/settings.hpp"

namespace throng::cli::planning {

/// A small run to be made. What is unset stays as in the run being planned.
struct trial {
  /// Of that run's size.
  double share = 1;
  /// The values that make it so small.
  std::vector<argument> sizes = {};
  std::optional<std::uint64_t> steps = {};
  std::optional<unsigned> threads = {};
  std::optional<unsigned> spaces = {};
};

/// What came of a trial. The times and the memory are the medians of `repeats` runs.
struct sample {
  trial asked;
  unsigned repeats = 1;
  double steps = 0;
  unsigned threads = 1;
  unsigned spaces = 1;
  /// Of the machine.
  unsigned cores = 1;
  double actors = 0;
  double messages = 0;
  double blocks = 0;
  /// By the space that sent the most.
  double bytes_sent = 0;
  double peak_bytes = 0;
  double setup_seconds = 0;
  double run_seconds = 0;
  /// Of the whole process.
  double wall_seconds = 0;
  /// From the fastest of the runs to the slowest, as a share of their median.
  double time_spread = 0;

  /// Whether the model ended the run itself.
  bool has_ended() const { return !asked.steps || steps < static_cast<double>(*asked.steps); }
  /// The size of a block, as a share of the run being planned.
  double block_share() const { return asked.share / std::max(blocks, 1.0); }
  /// Of a space: no more than it has cores and blocks.
  double busy_threads() const {
    const double most = std::min<double>(cores, blocks) / spaces;
    return std::max(1.0, std::min<double>(threads, most));
  }
};

}  // namespace throng::cli::planning
