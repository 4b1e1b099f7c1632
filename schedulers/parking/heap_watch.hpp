#pragma once

#include <cstdint>

#include "throng/schedulers/rules.hpp"

namespace throng::detail {

/// Finds the memory that the pager's books miss: what fields allocate for themselves, working
/// memory and buffers. It asks the allocator, which answers for the whole process, and so seldom
/// that this takes about a hundredth of the time.
class heap_watch {
public:
  /// What the heap holds now beyond `booked` is not the model's.
  void start(std::uint64_t booked);
  /// As of now.
  std::uint64_t beyond(std::uint64_t booked) const;
  /// As of the last look. Also has free memory given back to the system, if the process has
  /// outgrown `cap`.
  std::uint64_t unbooked(std::uint64_t booked, std::uint64_t cap);

private:
  std::uint64_t others_heap_ = 0;
  std::uint64_t others_resident_ = 0;
  std::uint64_t fragments_ = 0;
  std::uint64_t unbooked_ = 0;
  wall_clock::time_point next_look_;
};

}  // namespace throng::detail
