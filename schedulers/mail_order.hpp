#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "throng/actors/parcel.hpp"
#include "throng/actors/plugger.hpp"
#include "throng/schedulers/roster.hpp"
#include "throng/schedulers/rules.hpp"
#include "throng/schedulers/sorted_batches.hpp"

namespace throng::detail {

/// Puts a turn's mail in a scheduler's order: receiver by receiver, and for each by rank. A rank
/// belongs to a sender, not to a message, so no scheduler can reorder one sender's mail. Broadcasts
/// are left out.
class mail_order {
public:
  /// Under a cap on memory, much mail is sorted a batch at a time and merged from disk.
  void deliver(std::span<const parcel> mail, std::span<const seat_id> fan, const plugger& runtime,
               const roster& actors, const rules& run, sorted_batches::recipient take);

private:
  struct entry {
    std::uint64_t rank;
    const std::byte* record;
    std::uint32_t run;
    seat_id receiver;
    slot_id slot;
    std::uint32_t arrival;
  };

  /// Sorts the entries, which point into their parcels.
  void arrange();
  void add_batch_to(sorted_batches& sorted, const stower& disk);
  void group_by_slot();

  std::vector<run_header> runs_;
  std::vector<entry> entries_;
  std::vector<entry> spare_;
};

}  // namespace throng::detail
