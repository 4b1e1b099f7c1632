#include "throng/cli/sweep/in_tray.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include <malloc.h>

#include "throng/cli/launch/notice.hpp"
#include "throng/cli/sweep/lines.hpp"
#include "throng/cli/system/failure.hpp"
#include "throng/support/memory.hpp"

namespace throng::cli::sweep {
namespace {

/// A batch is meant to take far less.
constexpr double most_seconds_of_batch = 0.05;

}  // namespace

void in_tray::fill(Batch batch) {
  const std::scoped_lock guard(mutex_);
  batch_ = std::move(batch);
  next_ = 0;
  end_ = batch_.orders_size();
  since_filled_ = {};
  filled_.notify_one();
}

const Order* in_tray::begin(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  filled_.wait(lock, stop, [this] { return next_ != end_; });
  if (stop.stop_requested()) return nullptr;
  since_begun_.emplace();
  peak_bytes_ = 0;
  return &batch_.orders(next_++);
}

void in_tray::finish(Outcome outcome) {
  const std::scoped_lock guard(mutex_);
  // Others may need what this run has freed.
  if (since_begun_.value().seconds() > most_seconds_of_batch) ::malloc_trim(0);
  since_begun_.reset();
  report(outcome);
}

void in_tray::inspect() {
  const std::uint64_t bytes = detail::resident_memory();
  const std::scoped_lock guard(mutex_);
  if (!since_begun_) return;
  peak_bytes_ = std::max(peak_bytes_, bytes);
  const bool has_overstayed =
      batch_.most_seconds() != 0 && since_begun_->seconds() > batch_.most_seconds();
  if (bytes > batch_.most_bytes() || has_overstayed) {
    // A run can be stopped only between steps, which may be too late.
    Outcome outcome;
    outcome.set_status(has_overstayed ? Outcome::OVERSTAYED : Outcome::OUTGREW_MEMORY);
    report(outcome);
    std::_Exit(run_failed);
  }
  if (next_ != end_ && since_filled_.seconds() > most_seconds_of_batch) {
    end_ = next_;
    tell_launcher({notice::returned});
  }
}

void in_tray::report(Outcome& outcome) const {
  outcome.set_peak_rss_bytes(peak_bytes_);
  tell_launcher({notice::outcome, to_line(outcome)});
}

}  // namespace throng::cli::sweep
