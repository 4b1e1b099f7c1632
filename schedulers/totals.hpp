#pragma once

#include <cstdint>

namespace throng {

/// What a run has come to so far.
struct totals {
  /// Alive now, with those that are spawned and have yet to act.
  std::uint64_t actors = 0;
  /// Deliveries, one per receiver.
  std::uint64_t messages = 0;
  /// Messages whose receiver had died, or died while they waited.
  std::uint64_t dead_letters = 0;
  /// Messages that no case has matched yet.
  std::uint64_t waiting = 0;
  /// Actors that threw and whose watchers were told.
  std::uint64_t failures = 0;

  bool operator==(const totals&) const = default;

  /// A turn's change is a `totals` too: unsigned wrap-around carries its decreases.
  constexpr totals& operator+=(const totals& change) {
    actors += change.actors;
    messages += change.messages;
    dead_letters += change.dead_letters;
    waiting += change.waiting;
    failures += change.failures;
    return *this;
  }
};

}  // namespace throng
