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

  bool is_low() const { return end - next < guaranteed; }
};

/// A block that another founds and fills.
struct brood {
  block_id id = 0;
  slot_id size = 0;
  THRONG_STATE(brood, id, size)
};

/// Where a block's newborns go: to a slot that a death has freed, else to one never used, else to a
/// brood.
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
  brood open_brood = {};
  id_lease lease = {};
  THRONG_STATE(nursery, takes_newborns, vacant, next_fresh, fresh_end, awaits_founder, open_brood,
               lease)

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

  /// Retires the older vacancies of a block that few actors are left in, or each long-lived actor
  /// would keep a list of all who were born beside it.
  void thin_out(std::size_t actors) {
    const std::size_t kept = 64 * (actors + 2);
    if (vacant.size() > 2 * kept) {
      vacant = std::vector<seat_id>(vacant.end() - static_cast<std::ptrdiff_t>(kept), vacant.end());
    }
  }

  void release_from_founder(slot_id used) {
    awaits_founder = false;
    if (next_fresh != block_size) return;
    next_fresh = used;
    fresh_end = block_size;
  }
};

}  // namespace throng::detail
