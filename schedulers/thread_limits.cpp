#include "throng/schedulers/thread_limits.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <sched.h>

#include "throng/support/errors.hpp"

namespace throng::detail {

unsigned usable_cores() {
  cpu_set_t cores{};
  // The call fails only where there are more cores than the set has room for.
  if (sched_getaffinity(0, sizeof cores, &cores) != 0) return settings::max_threads;
  return std::min(static_cast<unsigned>(CPU_COUNT(&cores)), settings::max_threads);
}

unsigned threads_within_cap(const settings& options) {
  constexpr unsigned threads_beside_cap = 3;
  constexpr std::uint64_t cap_for_each_more = 32 << 20;
  if (options.max_memory == 0) return options.threads;
  return static_cast<unsigned>(std::min<std::uint64_t>(
      options.threads, threads_beside_cap + options.max_memory / cap_for_each_more));
}

void require_threads(std::uint64_t active_actors, const settings& options) {
  if (active_actors <= options.max_active) return;
  throw resource_error(
      fmt::format("too many active actors: each needs a thread, {} or more are asked for, and the "
                  "limit is {}; use passive threading, or raise max-active",
                  active_actors, options.max_active));
}

}  // namespace throng::detail
