#pragma once

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "throng/actors/plugger.hpp"
#include "throng/schedulers/freight.hpp"
#include "throng/schedulers/settings.hpp"

// The seam between the runtime and a tile of a world. The tile's places are the first actors of
// its block. Its agents lie in the ground; one that has a mailbox also takes a seat in the block,
// so that mail, timeouts and watches work for it as for any actor.
namespace throng::detail {

/// The seat of an agent that has no mailbox.
inline constexpr seat_id seatless = seat_limit - 1;
[[noreturn]] void throw_no_mailbox();

/// Memory that a thread keeps from one tile to the next.
class workspace {
public:
  virtual ~workspace() = default;
};

/// The runtime as a tile sees it.
class host : public plugger {
public:
  freight cargo_out;
  /// The workspace that the ground has set up for the handlers of this turn.
  workspace* setting = nullptr;

  /// This thread's T for one `owner`.
  template <class T>
  T& workspace_of(const void* owner) {
    const std::pair key{owner, static_cast<const void*>(&shared_key<T>)};
    for (const auto& [known, kept] : workspaces_) {
      if (known == key) return static_cast<T&>(*kept);
    }
    return static_cast<T&>(*workspaces_.emplace_back(key, std::make_unique<T>()).second);
  }

  /// Seats more default-constructed places behind the tile's, and returns where the first of all
  /// now lies.
  virtual void* add_places(const behavior_type& type, slot_id count) = 0;
  /// Gives each seat an entry in `draws`.
  virtual void cover_slots() = 0;
  /// Counts mail that came as cargo.
  virtual void count_mail(std::uint64_t delivered, std::uint64_t to_the_dead) = 0;

  /// A block id whose seats are addresses for newborn agents. That block is their *home*.
  virtual block_id take_home() = 0;
  /// Both tell the agent's home where its mail goes now. The second seats one that has come from
  /// another tile, with what `unseat` wrote there: its timeouts, waiting mail and watches.
  virtual void seat_newborn(const behavior_type& type, seat_id seat) = 0;
  virtual void seat_arrival(const behavior_type& type, seat_id seat, byte_reader& luggage) = 0;
  virtual void unseat(seat_id seat, byte_buffer& luggage) = 0;
  /// Has an agent's home keep its mail while it waits to be admitted.
  virtual void announce_wait(address agent) = 0;

  /// Whether the activity log wants spawns or kills, which `log` then writes if they are of its
  /// kind.
  bool logs_lives = false;
  virtual void log(activity kind, address actor, std::string_view behavior,
                   std::string_view detail) = 0;

  /// Ends another actor than the running one, when the handler returns.
  virtual void condemn(seat_id seat) = 0;
  /// Carries out what a handler that the tile itself called has left to do.
  virtual void conclude(seat_id seat) = 0;
  /// The same, from a block that catches what the handler threw.
  virtual void fail(seat_id seat) = 0;

protected:
  using plugger::plugger;
  ~host() = default;

private:
  std::vector<std::pair<std::pair<const void*, const void*>, std::unique_ptr<workspace>>>
      workspaces_;
};

/// Where the agents that are born on one tile get their ids.
struct id_source {
  std::uint64_t next = 0;
  THRONG_STATE(id_source, next)

  /// The bits of an address that no other agent has had.
  std::uint64_t take(host& runtime) {
    if (next % slot_limit == 0) next = address_of(runtime.take_home(), 0).bits;
    return next++;
  }
};

class ground;
class roster;

/// A phase that needs nothing but the tile and its cargo, so that it can be run early or late.
using errand = void (*)(ground&, host&, std::span<const cargo>);

/// What a tile holds besides its block's actors.
class ground {
public:
  virtual ~ground() = default;

  /// Its places and living agents.
  virtual std::uint64_t population() const = 0;
  virtual std::uint64_t living_places() const { return place_count(); }
  /// Seats from here on are agents'.
  virtual seat_id place_count() const = 0;
  /// Nobody, for a seat that none has had. It holds until the turn ends, though the agent die or
  /// leave.
  virtual address agent_in(seat_id seat) const = 0;
  /// The agent in a seat has died.
  virtual void vacate(host& runtime, seat_id seat) = 0;

  // For parking.
  virtual std::uint64_t footprint() const = 0;
  /// Flags for what its world has to land; 0 for nothing.
  virtual unsigned news() const = 0;
  /// Newborns who have yet to land on it, or to be sent on.
  virtual std::uint64_t awaited() const = 0;
  /// What is likely to be run on it next, if that is an errand.
  virtual errand next_errand() const = 0;

  /// Around the handlers of mail and timeouts.
  virtual void open(host& runtime) = 0;
  virtual void close(host& runtime) = 0;

  virtual void save(byte_buffer& out) const = 0;
  virtual void load(byte_reader& in) = 0;
  /// For one from a checkpoint. Throws `damaged_bytes` unless it fits its world and its block.
  virtual void audit(const roster& seated) const = 0;
};

/// Makes the empty grounds of one world.
class ground_plan {
public:
  /// `places` is null in a continuous space.
  virtual std::unique_ptr<ground> make_ground(block_id tile, void* places) const = 0;
  virtual bool is_sequential() const = 0;
  /// What a checkpoint's tiles must agree with, and so part of its format.
  virtual std::string geometry() const = 0;
  virtual std::vector<type_schema> inhabitants() const = 0;

protected:
  ~ground_plan() = default;
};

}  // namespace throng::detail
