#include "throng/cli/plan/thread_memory.hpp"

#include <algorithm>

namespace throng::cli::planning {

thread_memory::thread_memory(const comparison& by_threads) {
  // A thread has at least its stack, though noise may hide that.
  constexpr double least_bytes = 64 << 10;
  for (std::size_t index = 0; index < by_threads.on_one.size(); ++index) {
    const sample& one = by_threads.on_one[index];
    const sample& all = by_threads.on_several[index];
    if (all.busy_threads() < 2) continue;
    const double each = (all.peak_bytes - one.peak_bytes) / (all.busy_threads() - 1);
    bytes_each_.push_back({all.block_share(), std::max(each, least_bytes)});
    peak_alone_.push_back({one.asked.share, one.peak_bytes});
  }
}

double thread_memory::extra_bytes(double busy, double block_share) const {
  return bytes_each_.empty() ? 0 : (busy - 1) * extend_power(bytes_each_, block_share);
}

double thread_memory::peak_on_one_thread(const sample& taken) const {
  const double peak = taken.peak_bytes - extra_bytes(taken.busy_threads(), taken.block_share());
  // An error in one thread's part is multiplied by the threads, so measurements bound the result.
  const auto larger = std::ranges::upper_bound(peak_alone_, taken.asked.share, {}, &data_point::x);
  const std::span<const data_point> up_to_it(peak_alone_.begin(), larger);
  const double least = up_to_it.empty() ? 0 : extend_cost(up_to_it, taken.asked.share);
  return std::min(std::max(peak, least), taken.peak_bytes);
}

}  // namespace throng::cli::planning
