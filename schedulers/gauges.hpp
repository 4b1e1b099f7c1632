#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>

namespace throng::detail {

/// A figure that one thread at a time changes, and any thread may read.
class gauge {
public:
  std::uint64_t read() const { return value_.load(std::memory_order_relaxed); }
  void set(std::uint64_t value) { value_.store(value, std::memory_order_relaxed); }
  void add(std::uint64_t change) { set(read() + change); }

private:
  std::atomic<std::uint64_t> value_ = 0;
};

inline std::uint64_t nanoseconds_in(std::chrono::nanoseconds length) {
  return static_cast<std::uint64_t>(length.count());
}

/// What a space measures about itself.
struct gauges {
  gauge actors;
  /// Among the actors.
  gauge places;
  gauge most_actors;
  /// The caps that are asked for, which the pager takes up between steps. 0 is none.
  gauge max_live;
  gauge max_memory;
  gauge parked;
  gauge bytes_spilled;
  /// Under the policy `admit`: the active, those who have yet to enter, those of them for whom
  /// there is no room, and what their queue has written to disk.
  gauge admitted;
  gauge queued;
  gauge held_back;
  gauge queue_bytes_spilled;
  gauge blocks;
  gauge compute_nanoseconds;
  gauge barrier_nanoseconds;
  /// Workers send side by side.
  std::atomic<std::uint64_t> bytes_sent = 0;
  std::atomic<std::uint64_t> local_messages = 0;
  std::atomic<std::uint64_t> remote_messages = 0;
};

}  // namespace throng::detail
