#include "throng/cli/sweep/clerk.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "throng/cli/output/progress.hpp"
#include "throng/cli/sweep/tables.hpp"
#include "throng/cli/system/console.hpp"

namespace throng::cli::sweep {

clerk::clerk(const brief& sweep, const folder& out, journal& outcomes, errands& orders,
             std::uint64_t done_before)
    : sweep_(sweep),
      out_(out),
      outcomes_(outcomes),
      orders_(orders),
      done_before_(done_before),
      shows_progress_(has_status_line() && sweep.asked.common.options.log.empty()) {}

clerk::~clerk() {
  if (shows_progress_) show_status("");
}

void clerk::take(const Outcome& outcome) {
  constexpr std::uint64_t most_failures_told = 10;
  sweep_.inputs.require_unchanged(outcome.run());
  outcomes_.add(outcome);
  ++taken_;
  if (outcome.status() != Outcome::OK) {
    if (++failures_ > most_failures_told) return;
    interject(sweep_.call.program, fmt::format("run {}: {}", outcome.run(), outcome.error()));
  } else if (orders_.has_checkpoints(outcome.run())) {
    outcomes_.sync();
    orders_.drop_checkpoints(outcome.run());
  }
}

void clerk::tick() {
  constexpr double most_share_of_time = 0.02;
  outcomes_.flush();
  const double now = clock_.seconds();
  if (now >= table_due_ && taken_ != std::exchange(taken_at_table_, taken_)) {
    outcomes_.sync();
    write_runs(out_, sweep_.matrix, outcomes_);
    table_due_ = now + std::max(1.0, (clock_.seconds() - now) / most_share_of_time);
  }
  if (shows_progress_ && now >= progress_due_) {
    show_status(progress_bar("run", done(), sweep_.matrix.runs(), now, done_before_));
    progress_due_ = now + 0.1;
  }
}

void clerk::write_all_tables() {
  outcomes_.sync();
  write_runs(out_, sweep_.matrix, outcomes_);
  write_timings(out_, outcomes_);
  if (sweep_.asked.has_run_folders) write_series(out_, sweep_.matrix, outcomes_);
  out_.tidy();
}

}  // namespace throng::cli::sweep
