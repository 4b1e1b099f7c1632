#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "throng/actors/parcel.hpp"
#include "throng/actors/plugger.hpp"
#include "throng/schedulers/rules.hpp"
#include "throng/schedulers/sorted_batches.hpp"

namespace throng::detail {

/// Puts a turn's mail in a scheduler's order: receiver by receiver, and for each by rank. A rank
/// belongs to a sender, not to a message, so no scheduler can reorder one sender's mail. Broadcasts
/// are left out.
class mail_order {
public:
  /// Under a cap on memory, much mail is sorted a batch at a time and merged from disk.
  void deliver(std::span<parcel> mail, std::span<const seat_id> fan, const plugger& runtime,
               const rules& run, sorted_batches::recipient take);

private:
  struct entry {
    std::uint64_t rank;
    const std::byte* record;
    std::uint32_t run;
    seat_id receiver;
    std::size_t arrival;
  };

  /// The entries point into the parcels, which it recalls.
  void arrange(std::span<parcel> mail, std::span<const seat_id> fan, const plugger& runtime,
               const scheduler& rank);
  void group_by_slot();

  std::vector<run_header> runs_;
  std::vector<entry> entries_;
  std::vector<entry> spare_;
};

}  // namespace throng::detail
