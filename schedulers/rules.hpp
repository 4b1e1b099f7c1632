#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "throng/actors/parcel.hpp"
#include "throng/actors/shared_values.hpp"
#include "throng/actors/steps.hpp"
#include "throng/schedulers/scheduler.hpp"
#include "throng/schedulers/settings.hpp"

namespace throng::detail {

/// No run goes further, which leaves room to add any delay without overflow.
inline constexpr tick end_of_time = tick{1} << 62;

struct behavior_type;

/// A behavior that takes requests to a space.
struct service {
  std::string name;
  const behavior_type* type;
  bool mandatory = false;
  /// Whether the keepers of what all spaces share have one too.
  bool is_kept = false;
  /// By this space.
  bool offered = true;
};

/// What every turn of a run goes by. It does not change while handlers run.
struct rules {
  settings options;
  shared_values shared = {};
  /// Unset for `fifo`.
  scheduler rank = {};
  tick ticks_per_step = 1;
  unsigned space = 0;
  /// One for each space.
  std::vector<threading_kind> threading = {};
  /// The first answers for all that are absent.
  std::vector<service> services = {};
  /// Whether any agents have mailboxes, so that mail is routed before it is delivered.
  bool has_homes = false;
  /// Whether any space began with a cap.
  bool is_any_capped = false;
  /// For mail that comes in megabytes.
  stower overflow = {};
  /// Gets each record of mail to the `outsider`, on any thread.
  std::function<void(const run_header&, const std::byte*)> tell_outsider = {};

  unsigned space_count() const { return static_cast<unsigned>(threading.size()); }
  /// Whether the run may go on without a space, so that actors must know whose answers they await.
  bool can_lose_spaces() const { return options.clock == clock_kind::real && space_count() > 1; }
  bool admits() const { return options.parking == parking_kind::admit; }
  bool is_all_active(std::uint32_t named_space) const {
    return threading[named_space % space_count()] == threading_kind::active;
  }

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
