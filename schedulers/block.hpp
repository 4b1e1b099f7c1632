#pragma once

#include <cstdint>
#include <optional>

#include "throng/schedulers/admission/reservations.hpp"
#include "throng/schedulers/grid_layout.hpp"
#include "throng/schedulers/ground.hpp"
#include "throng/schedulers/image.hpp"
#include "throng/schedulers/mailbox.hpp"
#include "throng/schedulers/nursery.hpp"
#include "throng/schedulers/roster.hpp"
#include "throng/schedulers/ties.hpp"
#include "throng/schedulers/timers.hpp"
#include "throng/schedulers/whereabouts.hpp"

namespace throng::detail {

/// What never changes about a block, and so is no part of its image.
struct block_identity {
  block_id id = 0;
  /// Whether it is one actor with a thread of its own.
  bool active = false;
  /// With a seat added, the key of an actor's random draws.
  std::uint64_t chance_origin = address_of(id, 0).bits;
  grid_tile area = {};
  /// The address of seat 0. A migrant is a block of one that has the address it was born with.
  address origin = address_of(id, 0);
  /// Whether its space was named, so that it stays there however slow that is.
  bool pinned = false;
  /// The world that it is a tile of, if any.
  const ground_plan* plan = nullptr;

  bool is_migrant() const { return block_of(origin) != id; }
};

/// Some thousands of actors that one thread steps together, with all that is theirs. Blocks touch
/// each other only through parcels, and the image of one is all that it takes to go on elsewhere.
struct block {
  /// The word that a parked block leaves.
  struct absence {
    std::uint64_t population;
    tick next_timeout;
    bool is_deserted;
    bool is_home;
    /// As its ground has them.
    unsigned news;
    std::uint64_t awaited;
    std::uint64_t places;
  };

  block_identity identity;
  roster actors{identity.plan != nullptr};
  /// A tile's agents.
  std::unique_ptr<ground> land = {};
  /// A home's.
  whereabouts abroad = {};
  timers clocks = {};
  tie_table bonds = {};
  mailbox mail = {};
  nursery births = {};
  reservations reserved = {};
  std::uint64_t messages_sent = 0;
  std::uint64_t messages_waiting = 0;
  /// Whether it was filled during set-up, and `initialize` has yet to run.
  bool unstarted = false;
  /// While this is set, only the identity, the mail and the lease are here.
  std::optional<absence> away = {};

  std::uint64_t population() const {
    if (away) return away->population;
    return land ? land->population() : actors.size();
  }
  std::uint64_t places() const {
    if (away) return away->places;
    return land ? land->living_places() : 0;
  }
  unsigned news() const { return away ? away->news : land->news(); }
  /// When it next has work, given the tick at which undelayed mail is due.
  tick next_turn(tick soonest) const;
  /// Whether nothing can ever happen here again, but that mail to its dead arrives.
  bool is_spent() const {
    return is_deserted() && mail.empty() && (away ? !away->is_home : abroad.empty());
  }
  bool is_deserted() const {
    if (away) return away->is_deserted;
    return actors.size() == 0 && reserved.empty() && !births.awaits_founder && !land;
  }
  /// Whether it only stands in for actors that are gone or elsewhere: a home is a ghost too.
  bool is_ghost() const { return births.lease.end == 0; }

  /// Moves an actor, with all that is its own but undelivered mail, into a new block.
  block extract(seat_id seat, block_id id);

  /// Moves an actor's timers and ties to another block. Returns the count of its waiting mail.
  std::uint64_t hand_over(slot_id slot, block& heir, seat_id seat);
  /// Gives a tile that has its places the ground for its agents.
  void lay_ground();
  /// Gives back the room that actors who are gone have left.
  void thin_out();

  absence leave_word() const;
  /// About the bytes that it takes, but for its mail and what fields allocate.
  std::uint64_t footprint() const { return actors.footprint() + (land ? land->footprint() : 0); }

  block_image save();
  /// The same in images of bounded size, if it has much mail. The first is for `load`, and any
  /// others are for `mailbox::load`.
  void save(const stower& overflow, function_ref<void(block_image&)> take);
  block_image save_without_mail();
  /// `now` is any tick from the block's last turn up to, but not, its next.
  static block load(const block_identity& identity, const block_image& image, tick now);
};

}  // namespace throng::detail
