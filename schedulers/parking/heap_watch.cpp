#include "throng/schedulers/parking/heap_watch.hpp"

#include <algorithm>

#include <malloc.h>

#include "throng/support/memory.hpp"

namespace throng::detail {
namespace {

std::uint64_t heap_in_use() noexcept {
  const struct mallinfo2 heap = ::mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

// Where another allocator has replaced it, glibc's sets itself up when it is first asked about, and
// crashes if two threads ask at once.
[[maybe_unused]] const std::uint64_t asked_before_main = heap_in_use();

std::uint64_t excess(std::uint64_t amount, std::uint64_t over) {
  return amount - std::min(amount, over);
}

}  // namespace

void heap_watch::start(std::uint64_t booked) {
  others_heap_ = excess(heap_in_use(), booked);
  others_resident_ = excess(resident_memory(), booked);
}

std::uint64_t heap_watch::beyond(std::uint64_t booked) const {
  return excess(heap_in_use(), others_heap_ + booked);
}

std::uint64_t heap_watch::unbooked(std::uint64_t booked, std::uint64_t cap) {
  constexpr std::uint64_t most_idle_bytes = std::uint64_t{4} << 20;
  constexpr std::chrono::milliseconds longest_pause{100};
  const auto now = wall_clock::now();
  if (now < next_look_) return unbooked_;
  // Free memory in pieces that suit nothing is lost too, and the books must leave room for it.
  const std::uint64_t resident = excess(resident_memory(), others_resident_);
  const std::uint64_t notch = cap / 8;
  if (resident > cap + most_idle_bytes) {
    ::malloc_trim(0);
    fragments_ = std::min(fragments_ + notch, cap / 2);
  } else if (resident + 2 * notch < cap) {
    fragments_ = excess(fragments_, notch);
  }
  // The heap also grows between two looks.
  constexpr std::uint64_t most_margin = std::uint64_t{32} << 20;
  unbooked_ = beyond(booked) + fragments_ + std::min(notch, most_margin);
  // A heap of many pieces is slow to walk, and must not then be walked all the time.
  const wall_clock::duration taken = wall_clock::now() - now;
  next_look_ =
      now + std::max(std::min<wall_clock::duration>(100 * taken, longest_pause), 10 * taken);
  return unbooked_;
}

}  // namespace throng::detail
