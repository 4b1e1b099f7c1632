#pragma once

#include <cstdint>

#include "throng/cli/sweep/errands.hpp"
#include "throng/cli/sweep/folder.hpp"
#include "throng/cli/sweep/journal.hpp"
#include "throng/cli/system/timing.hpp"

namespace throng::cli::sweep {

/// Keeps the outcomes of a sweep as they come, and its tables and its user up to date.
class clerk {
public:
  clerk(const brief& sweep, const folder& out, journal& outcomes, errands& orders,
        std::uint64_t done_before);
  clerk(const clerk&) = delete;
  clerk& operator=(const clerk&) = delete;
  ~clerk();

  std::uint64_t done() const { return done_before_ + taken_; }

  void take(const Outcome& outcome);
  /// Does what has fallen due.
  void tick();
  void write_all_tables();

private:
  const brief& sweep_;
  const folder& out_;
  journal& outcomes_;
  errands& orders_;
  const std::uint64_t done_before_;
  const bool shows_progress_;
  const stopwatch clock_;
  std::uint64_t taken_ = 0;
  std::uint64_t taken_at_table_ = 0;
  std::uint64_t failures_ = 0;
  double table_due_ = 1;
  double progress_due_ = 0.4;
};

}  // namespace throng::cli::sweep
