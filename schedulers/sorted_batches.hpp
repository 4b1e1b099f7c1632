#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "throng/actors/parcel.hpp"
#include "throng/support/function_ref.hpp"

namespace throng::detail {

/// Leads each record of a batch.
struct ranked_label {
  run_header run;
  std::uint64_t rank;
  seat_id receiver;
  slot_id slot;
};

/// Ranked mail on disk, in batches that are each in order of the receiver's slot and then of rank.
class sorted_batches {
public:
  using recipient = function_ref<void(const run_header&, const std::byte* record, seat_id)>;

  void add(const ranked_label& label, const std::byte* record);
  void end_batch(const stower& disk);

  /// Goes through them all in that order. Ties go to the earlier batch.
  void merge(recipient take) const;

private:
  byte_buffer open_;
  std::vector<stowed> batches_;
};

}  // namespace throng::detail
