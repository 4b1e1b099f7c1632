#pragma once

#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>

#include "throng/spaces/network.hpp"

namespace throng::detail {

/// The events that one space has yet to receive. Any thread may call it.
class event_queue {
public:
  using clock = std::chrono::steady_clock;

  /// Events come out by the time they are due, and in the order pushed where that is the same.
  void push(network::event event, clock::time_point due = {});
  /// Waits until an event is due.
  network::event pop();

private:
  std::mutex mutex_;
  std::condition_variable pushed_;
  std::multimap<clock::time_point, network::event> events_;
};

}  // namespace throng::detail
