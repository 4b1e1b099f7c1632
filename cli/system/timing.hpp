#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <stop_token>

namespace throng::cli {

/// Measures wall time from its construction.
class stopwatch {
public:
  double seconds() const { return std::chrono::duration<double>(clock::now() - start_).count(); }

private:
  using clock = std::chrono::steady_clock;
  clock::time_point start_ = clock::now();
};

/// Returns false, without delay, once a stop is requested.
inline bool sleep_for(std::chrono::milliseconds pause, const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any alarm;
  return !alarm.wait_for(lock, stop, pause, [&stop] { return stop.stop_requested(); });
}

}  // namespace throng::cli
