#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "throng/actors/address.hpp"
#include "throng/actors/geometry.hpp"
#include "throng/actors/message.hpp"
#include "throng/actors/outbox.hpp"
#include "throng/actors/signals.hpp"
#include "throng/actors/steps.hpp"

namespace throng {

struct sealed;

/// Where a newborn goes.
enum class placement : std::uint8_t {
  /// Into its parent's block while that has room: cheapest, and one thread steps both.
  near,
  /// Into a new block, which can run beside its parent's.
  apart,
  /// On a thread of its own, where it may block.
  active,
};

namespace detail {

/// A newborn's placement, and the space that was named for it.
struct destination {
  placement where = placement::near;
  std::optional<std::uint32_t> space = {};
};

struct behavior_type;
class shared_values;

/// Tells by arithmetic which actors of a tile have all their neighbors in it. Empty off a grid.
struct tile_interior {
  std::uint32_t width = 0;
  /// 2^32 / width, rounded up: exact for every slot.
  std::uint64_t reciprocal = 0;
  std::uint32_t margin = 0;
  std::uint32_t inner_width = 0;
  std::uint32_t inner_height = 0;

  bool contains(seat_id seat) const {
    const auto y = static_cast<std::uint32_t>(seat * reciprocal >> 32);
    return seat - y * width - margin < inner_width && y - margin < inner_height;
  }
};

template <class T>
inline constexpr char shared_key = 0;

/// The runtime as the actors of one block see it during one turn. What handlers do at every message
/// is plain data, to be inlined; the rest is a call.
class plugger {
public:
  outbox mail;
  block_id block = 0;
  /// The address of seat 0: in this block, unless a migrant has brought its own.
  address origin;
  std::uint32_t space = 0;
  std::uint32_t space_count = 1;
  std::uint64_t step = 0;
  std::uint64_t seed = 0;
  tile_interior interior;
  signal_queue signals;
  /// A message due at this tick needs no delay; 0 where every stated delay must be kept.
  tick next_tick = 0;

  std::uint64_t chance_key = 0;
  std::uint64_t chance_origin = 0;
  /// By slot. Counters below `first_draw` are left over from other turns.
  std::uint64_t* draws = nullptr;
  std::uint64_t first_draw = 0;

  /// Whether the running handler has replied to its message, or deferred it.
  bool answered = false;
  /// Whether any handler of this turn has deferred its message.
  bool has_deferred = false;
  /// The count of unmatched messages in the block.
  std::uint64_t waiting = 0;

  std::uint64_t& draws_in(slot_id slot) const {
    if (draws[slot] < first_draw) draws[slot] = first_draw;
    return draws[slot];
  }

  address address_in(seat_id seat) const { return {origin.bits + seat}; }

  /// The same, but right for the seat of an agent too, whose address lies in another block.
  virtual address actor_in(seat_id seat) const = 0;

  tick deadline(steps delay) const {
    if (next_tick == 0 || delay.count < 1) [[unlikely]]
      return checked_deadline(delay);
    return next_tick + static_cast<tick>(delay.count - 1);
  }

  /// The value shared under `key`, or null. Values do not change while handlers run, so the
  /// compiler may lift the call out of a loop over actors.
  [[gnu::const]] const void* find_shared(const void* key) const noexcept;
  [[noreturn]] static void throw_not_shared();

  /// A multicast that leaves the tile is written once into the returned room, then copied by
  /// `spread` to each neighbor.
  virtual std::byte* rim_record(std::size_t size) = 0;
  virtual void spread(seat_id from, std::uint32_t order, const state_type* type, unsigned flags,
                      mail_class kind) = 0;
  /// Posts the first `count` of `signals`.
  virtual void post_signals(std::size_t count) = 0;
  virtual point position(seat_id actor) const = 0;
  virtual address address_at(seat_id actor, point offset) const = 0;

  struct birth {
    address newborn;
    std::byte* state;
  };
  /// These two return room for `size` bytes of the new behavior's state.
  virtual birth spawn(seat_id parent, const behavior_type& type, std::size_t size,
                      const destination&) = 0;
  virtual std::byte* become(seat_id actor, const behavior_type& type, std::size_t size) = 0;
  virtual void kill() = 0;
  virtual void migrate(seat_id actor, std::uint32_t to) = 0;

  /// These two send `content` under the header of other mail.
  virtual void forward(seat_id from, std::span<const address> to, const header& as,
                       const sealed& content) = 0;
  virtual void broadcast(const header& as, const sealed& content, bool everywhere) = 0;

  virtual void set_timeout(seat_id actor, steps delay) = 0;
  virtual void cancel_timeout(seat_id actor) = 0;
  virtual void set_idle_timeout(seat_id actor, steps silence) = 0;
  virtual void cancel_idle_timeout(seat_id actor) = 0;
  virtual void restart_idle_timeout(seat_id actor) = 0;

  virtual void watch(seat_id watcher, address target) = 0;
  virtual void unwatch(seat_id watcher, address target) = 0;
  virtual void owe(seat_id debtor, const promise& debt, bool needs_reply) = 0;
  /// Returns whether it was owed.
  virtual bool redeem(seat_id debtor, const promise& debt) = 0;
  [[noreturn]] static void throw_not_owed();

protected:
  explicit plugger(const shared_values& shared) : shared_(shared) {}
  ~plugger() = default;

  virtual tick checked_deadline(steps delay) const = 0;

private:
  const shared_values& shared_;
};

}  // namespace detail
}  // namespace throng
