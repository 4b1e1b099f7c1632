#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "throng/actors/shared_values.hpp"
#include "throng/actors/steps.hpp"
#include "throng/schedulers/scheduler.hpp"
#include "throng/schedulers/settings.hpp"

namespace throng::detail {

/// No run goes further, which leaves room to add any delay without overflow.
inline constexpr tick end_of_time = tick{1} << 62;

/// What every turn of a run goes by. It does not change while handlers run.
struct rules {
  settings options;
  shared_values shared = {};
  /// Unset for `fifo`.
  scheduler rank = {};
  tick ticks_per_step = 1;

  /// Lengths beyond the end of time all come to the same.
  tick ticks(std::uint64_t step_count) const {
    tick product = 0;
    const bool overflows = __builtin_mul_overflow(step_count, ticks_per_step, &product);
    return overflows || product > end_of_time ? end_of_time + 1 : product;
  }
};

using wall_clock = std::chrono::steady_clock;
using wall_ticks = std::chrono::microseconds;

inline tick ticks_since(wall_clock::time_point origin) {
  return static_cast<tick>(std::chrono::floor<wall_ticks>(wall_clock::now() - origin).count());
}

/// When a turn takes place.
struct moment {
  tick now = 0;
  /// Tells apart the turns that a block takes at one tick.
  std::uint64_t phase = 0;
  /// Whether this turn's undelayed mail will be delivered before time moves on.
  bool settling = false;
  /// When tick 0 was, while the real clock runs.
  std::optional<wall_clock::time_point> origin = {};
};

}  // namespace throng::detail
