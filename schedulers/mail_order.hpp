#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "throng/actors/parcel.hpp"
#include "throng/actors/plugger.hpp"
#include "throng/schedulers/scheduler.hpp"

namespace throng::detail {

/// Puts a turn's mail in a scheduler's order: receiver by receiver, and for each by rank. A rank
/// belongs to a sender, not to a message, so no scheduler can reorder one sender's mail. Broadcasts
/// are left out.
class mail_order {
public:
  struct entry {
    std::uint64_t rank;
    const std::byte* record;
    std::uint32_t run;
    seat_id receiver;
    std::size_t arrival;
  };

  std::span<const entry> arrange(std::span<const parcel> mail, std::span<const seat_id> fan,
                                 const plugger& runtime, const scheduler& rank);
  const run_header& run_of(const entry& one) const { return runs_[one.run]; }

private:
  void group_by_slot();

  std::vector<run_header> runs_;
  std::vector<entry> entries_;
  std::vector<entry> spare_;
};

}  // namespace throng::detail
