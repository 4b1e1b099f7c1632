#include "throng/cli/sweep/forecast.hpp"

#include <algorithm>

namespace throng::cli::sweep {

forecast::demand forecast::of(std::uint64_t run) const {
  return points_[matrix_.point_of(run)].value_or(latest_);
}

void forecast::note_success(const Outcome& outcome) {
  constexpr float margin = 1.1F;
  std::optional<demand>& known = points_[matrix_.point_of(outcome.run())];
  if (!known) known.emplace();
  // Until a run has ended, the bytes were a guess.
  const float floor = known->seconds ? known->bytes : 0;
  known->seconds = static_cast<float>(outcome.seconds());
  known->bytes = std::max(floor, margin * static_cast<float>(outcome.peak_rss_bytes()));
  latest_ = {known->seconds, known->bytes};
}

void forecast::note_shortage(std::uint64_t run, std::uint64_t given_bytes, bool must_page) {
  std::optional<demand>& known = points_[matrix_.point_of(run)];
  if (!known) known.emplace();
  known->bytes = std::max(known->bytes, 2 * static_cast<float>(given_bytes));
  known->must_page |= must_page;
  latest_ = {.bytes = known->bytes};
}

}  // namespace throng::cli::sweep
