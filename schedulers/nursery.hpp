#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "throng/actors/address.hpp"

namespace throng::detail {

/// Block ids that one block alone may give to the blocks it founds. Leases are renewed between
/// steps in block order, so a birth needs no agreement and still has one address on every layout.
struct id_lease {
  static constexpr block_id length = block_id{1} << 15;
  /// What a block can count on at the start of a turn.
  static constexpr block_id guaranteed = length / 2;

  block_id next = 0;
  block_id end = 0;
  THRONG_STATE(id_lease, next, end)

  block_id left() const { return end - next; }
};

/// Where a block's newborns go: to a slot that a death has freed, else to one never used, else to a
/// brood, which is a block that this one founds and fills.
///
/// A brood's founder hands out its first `block_size` slots. The brood's own newborns go above
/// those, until the founder lets go of it.
struct nursery {
  /// False where slots mean something: the positions of a tile, the thread of an active actor.
  bool takes_newborns = false;
  std::vector<seat_id> vacant = {};
  slot_id next_fresh = 0;
  slot_id fresh_end = 0;
  bool awaits_founder = false;
  block_id brood = 0;
  slot_id brood_size = 0;
  id_lease lease = {};
  THRONG_STATE(nursery, takes_newborns, vacant, next_fresh, fresh_end, awaits_founder, brood,
               brood_size, lease)

  static nursery after(slot_id occupied) {
    return {.takes_newborns = true, .next_fresh = occupied, .fresh_end = block_size};
  }

  static nursery of_brood() {
    return {.takes_newborns = true,
            .next_fresh = block_size,
            .fresh_end = slot_limit,
            .awaits_founder = true};
  }

  std::optional<seat_id> take_seat() {
    if (!vacant.empty()) {
      const seat_id seat = vacant.back();
      vacant.pop_back();
      return seat;
    }
    return next_fresh < fresh_end ? std::optional{next_fresh++} : std::nullopt;
  }

  /// A slot that has run out of generations is never used again.
  void vacate(seat_id seat) {
    if (takes_newborns && seat + slot_limit < seat_limit) vacant.push_back(seat + slot_limit);
  }

  void release_from_founder(slot_id used) {
    awaits_founder = false;
    if (next_fresh != block_size) return;
    next_fresh = used;
    fresh_end = block_size;
  }
};

}  // namespace throng::detail
