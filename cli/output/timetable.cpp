#include "throng/cli/output/timetable.hpp"

#include <algorithm>
#include <utility>

#include "throng/support/errors.hpp"

namespace throng::cli {

timetable::timetable(std::optional<std::uint64_t> period, std::vector<std::uint64_t> listed,
                     bool has_last)
    : period_(period), listed_(std::move(listed)), has_last_(has_last) {
  if (period == 0) throw input_error("a period of recording is at least 1 step");
  std::ranges::sort(listed_);
}

std::vector<std::uint64_t> timetable::take(std::uint64_t first, std::uint64_t last, bool is_end) {
  std::vector<std::uint64_t> due{std::ranges::lower_bound(listed_, first),
                                 std::ranges::upper_bound(listed_, last)};
  if (period_) {
    const std::uint64_t wait = (*period_ - first % *period_) % *period_;
    if (wait <= last - first) due.push_back(first + wait);
  }
  if (is_end && has_last_) due.push_back(last);
  std::ranges::sort(due);
  due.erase(std::ranges::unique(due).begin(), due.end());
  std::erase_if(due, [this](std::uint64_t step) { return step < first_untaken_; });
  if (!due.empty()) first_untaken_ = due.back() + 1;
  return due;
}

}  // namespace throng::cli
