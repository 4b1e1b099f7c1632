#pragma once

#include <cstdint>
#include <vector>

#include "throng/schedulers/ground.hpp"
#include "throng/support/errors.hpp"
#include "throng/worlds/crowd.hpp"

namespace throng::detail {

/// Who has which seat, among the agents of a tile that have mailboxes.
struct guest_list {
  struct guest {
    address agent = {};
    inhabitant_ref who = {};
    THRONG_STATE(guest, agent, who)
  };

  /// The seats below are the places'.
  seat_id first_seat = 0;
  std::vector<guest> guests = {};
  std::vector<seat_id> vacant = {};
  /// Left in this turn, in which mail to them or from them may still have to be handled.
  std::vector<seat_id> warm = {};
  THRONG_STATE(guest_list, first_seat, guests, vacant, warm)

  bool has(seat_id seat) const { return seat - first_seat < guests.size(); }
  guest& operator[](seat_id seat) { return guests[seat - first_seat]; }
  const guest& operator[](seat_id seat) const { return guests[seat - first_seat]; }

  seat_id admit(const guest& newcomer) {
    if (vacant.empty()) {
      vacant.push_back(first_seat + static_cast<seat_id>(guests.size()));
      if (vacant.back() == seatless) {
        throw resource_error("a tile holds 268 million places and agents with mailboxes at most");
      }
      guests.emplace_back();
    }
    const seat_id seat = vacant.back();
    vacant.pop_back();
    (*this)[seat] = newcomer;
    return seat;
  }

  void release(seat_id seat) { warm.push_back(seat); }

  void begin_turn() {
    for (; !warm.empty(); warm.pop_back()) vacant.push_back(warm.back());
  }
};

}  // namespace throng::detail
