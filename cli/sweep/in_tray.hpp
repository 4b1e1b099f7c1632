#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <optional>
#include <stop_token>

#include <sweep.pb.h>

#include "throng/cli/system/timing.hpp"

namespace throng::cli::sweep {

/// A worker's batch of runs. One thread fills it, one does the runs, and one keeps them within
/// their limits. Every notice about a run goes through here, so that they come in order.
class in_tray {
public:
  /// Only once the last batch is done.
  void fill(Batch batch);

  /// Waits for the next run. Null once a stop is requested. It lasts until `finish`.
  const Order* begin(const std::stop_token& stop);
  /// Of the run that has begun.
  const Batch& batch() const { return batch_; }
  void finish(Outcome outcome);

  /// Ends the process if the current run has passed a limit.
  void inspect();

private:
  void report(Outcome& outcome) const;

  std::mutex mutex_;
  std::condition_variable_any filled_;
  Batch batch_;
  int next_ = 0;
  int end_ = 0;
  stopwatch since_filled_;
  /// Set while a run lasts.
  std::optional<stopwatch> since_begun_;
  std::uint64_t peak_bytes_ = 0;
};

}  // namespace throng::cli::sweep
