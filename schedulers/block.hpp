#pragma once

#include <cstdint>

#include "throng/schedulers/grid_layout.hpp"
#include "throng/schedulers/image.hpp"
#include "throng/schedulers/mailbox.hpp"
#include "throng/schedulers/nursery.hpp"
#include "throng/schedulers/roster.hpp"
#include "throng/schedulers/ties.hpp"
#include "throng/schedulers/timers.hpp"

namespace throng::detail {

/// What never changes about a block, and so is no part of its image.
struct block_identity {
  block_id id = 0;
  /// Whether it is one actor with a thread of its own.
  bool active = false;
  /// With a seat added, the key of an actor's random draws.
  std::uint64_t chance_origin = address_of(id, 0).bits;
  tile area = {};
  /// The address of seat 0. A migrant is a block of one that has the address it was born with.
  address origin = address_of(id, 0);
  /// Whether its space was named, so that it stays there however slow that is.
  bool pinned = false;

  bool is_migrant() const { return block_of(origin) != id; }
};

/// Some thousands of actors that one thread steps together, with all that is theirs. Blocks touch
/// each other only through parcels, and the image of one is all that it takes to go on elsewhere.
struct block {
  block_identity identity;
  roster actors = {};
  timers clocks = {};
  tie_table bonds = {};
  mailbox mail = {};
  nursery births = {};
  std::uint64_t messages_sent = 0;
  std::uint64_t messages_waiting = 0;
  /// Whether it was filled during set-up, and `initialize` has yet to run.
  bool unstarted = false;

  /// When it next has work, given the tick at which undelayed mail is due.
  tick next_turn(tick soonest) const;
  /// Whether nothing can ever happen here again, but that mail to its dead arrives.
  bool is_spent() const { return is_deserted() && mail.empty(); }
  bool is_deserted() const { return actors.size() == 0 && !births.awaits_founder; }
  /// Whether it only stands in for a block that is gone, to answer for the dead.
  bool is_ghost() const { return births.lease.end == 0; }

  /// Moves an actor, with all that is its own but undelivered mail, into a new block.
  block extract(seat_id seat, block_id id);

  /// Gives back the room that actors who are gone have left.
  void thin_out();

  block_image save();
  /// `now` is any tick from the block's last turn up to, but not, its next.
  static block load(const block_identity& identity, const block_image& image, tick now);
};

}  // namespace throng::detail
