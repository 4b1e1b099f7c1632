#pragma once

#include <chrono>
#include <cstdint>

namespace throng::cli {

/// Measures wall time from its construction.
class stopwatch {
public:
  double seconds() const { return std::chrono::duration<double>(clock::now() - start_).count(); }

private:
  using clock = std::chrono::steady_clock;
  clock::time_point start_ = clock::now();
};

/// The most memory that this process has had resident; 0 if the system does not say.
std::uint64_t peak_rss_bytes();

}  // namespace throng::cli
