#pragma once

#include <chrono>
#include <functional>

#include "throng/spaces/links/event_loop.hpp"

namespace throng::detail::links {

/// Calls back on the loop at intervals. Ticks that the loop missed count as one, so the time that
/// this process spent suspended or starved is not held against its peers.
class ticker {
public:
  /// It stands still until it has a period. The callback may destroy it.
  ticker(event_loop& loop, std::function<void()> on_tick);

  /// Zero stops it.
  void set_period(std::chrono::nanoseconds period);

private:
  watch timer_;
};

}  // namespace throng::detail::links
