#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "throng/actors/bytes.hpp"
#include "throng/actors/envelope.hpp"
#include "throng/actors/fields.hpp"
#include "throng/actors/state_type.hpp"

// The seam between the runtime and a user's types: one indirect call for each batch of actors or
// mail, with the handlers inlined behind it.

namespace throng::detail {

class plugger;

/// Where the occupant of a slot lies.
struct directory_entry {
  static constexpr std::uint16_t no_pool = 0xffff;

  std::uint16_t pool = no_pool;
  std::uint16_t generation = 0;
  std::uint32_t index = 0;

  bool operator==(const directory_entry&) const = default;
};

/// Finds the actors of one behavior in a block.
struct seating {
  void* actors;
  /// Seats below this are their own index: all of them, until the block's actors start to differ.
  seat_id plain_seats;
  std::uint16_t pool;
  /// From `first_slot` on. It may be a part of the block's.
  std::span<const directory_entry> directory;
  slot_id first_slot;

  /// For the other seats.
  [[gnu::always_inline]] bool find(seat_id seat, std::size_t& index) const {
    if (slot_of(seat) - first_slot >= directory.size()) return false;
    const directory_entry entry = directory[slot_of(seat) - first_slot];
    index = entry.index;
    return entry.pool == pool && entry.generation == generation_of(seat);
  }
};

/// A position in a run of mail, which others may follow.
struct delivery {
  run_header run;
  const std::byte* next;
  const std::byte* end;
  /// Where the last of those runs ends.
  const std::byte* last;
  /// The steps from a multicast's seat to its receivers', and how many of those have had it.
  std::span<const seat_id> fan;
  std::size_t fanned = 0;
  std::uint64_t time;
  /// Since `open_run`: one for each record, and the further copies of those that are done.
  std::uint64_t copies = 0;

  static delivery before(std::span<const std::byte> runs, std::span<const seat_id> fan,
                         std::uint64_t time) {
    return {{}, runs.data(), runs.data(), runs.data() + runs.size(), fan, 0, time};
  }

  static delivery of_one(const run_header& run, const std::byte* record,
                         std::span<const seat_id> fan, std::uint64_t time) {
    const std::byte* end = record + run.record_size;
    return {run, record, end, end, fan, 0, time, 1};
  }

  /// Goes on to the next run, and returns false if there is none.
  bool open_run() {
    if (end == last) return false;
    run = load_bytes<run_header>(end);
    next = end + sizeof run;
    end = next + std::size_t{run.count} * run.record_size;
    copies = run.count;
    return true;
  }

  /// The same, but only for mail of this run's type and flags. Content of varying size, or mail
  /// from many blocks, comes in runs too short to be worth a call each.
  bool open_like_run() {
    if (end == last) return false;
    const auto following = load_bytes<run_header>(end);
    if (following.type != run.type || following.flags != run.flags) return false;
    const std::uint64_t earlier = copies;
    open_run();
    copies += earlier;
    return true;
  }

  /// Where the receivers of a record are, as steps from its seat.
  static std::span<const seat_id> fan_of(seat_id to, std::span<const seat_id> neighbors) {
    static constexpr seat_id only_itself = 0;
    return (to & envelope::multicast) != 0 ? neighbors : std::span{&only_itself, 1};
  }

  bool done() const { return next == end; }

  seat_id receiver() const {
    const auto to = load_bytes<seat_id>(next);
    return (to & ~envelope::multicast) + fan_of(to, fan)[fanned];
  }

  void advance() {
    if (++fanned < fan_of(load_bytes<seat_id>(next), fan).size()) return;
    copies += std::exchange(fanned, 0) - 1;
    next += run.record_size;
  }
};

/// Actors that lie side by side, in consecutive seats.
struct sweep {
  void* actors;
  seat_id next;
  seat_id end;
};

/// Why a batch came back. Unless it is `passed`, the position is that of the actor concerned, as it
/// is when a handler throws.
enum class outcome : std::uint8_t {
  /// The end, or mail for an actor of another behavior.
  passed,
  unmatched,
  /// A handler ran, and the runtime has something to do about it.
  eventful,
};

using deliver_function = outcome (*)(plugger&, const seating&, delivery&);
using sweep_function = outcome (*)(plugger&, sweep&);

struct behavior_type : state_type {
  struct mail_slot {
    /// Null for mail of any type.
    const state_type* content;
    deliver_function deliver;
  };

  std::size_t size;
  std::size_t alignment;
  std::uint64_t period;
  /// Whether a pattern reads the actor's fields.
  bool reads_itself;
  /// Whether two equal values have the same bytes in memory.
  bool has_plain_bytes;
  /// Whether it is that of a place, an agent or a vertex, whose handlers reach for their tile.
  bool needs_ground;

  void (*construct)(void* actors, std::size_t count);
  /// These two are null where copying the bytes, and nothing, will do.
  void (*relocate)(void* to, void* from, std::size_t count);
  void (*destroy)(void* actors, std::size_t count);
  void (*save)(const void* actors, std::size_t count, byte_buffer& out);
  void (*load)(void* actors, std::size_t count, byte_reader& in);
  /// The actor as the behavior `wanted` that it is or extends, or null.
  const void* (*view_as)(const void* actor, const state_type* wanted);
  number_lister numbers;

  /// Null where the behavior has no such handler.
  sweep_function initialize;
  sweep_function timeout;
  sweep_function idle;
  std::span<const mail_slot> mail_slots;

  /// Null if no case could match such mail.
  deliver_function deliverer(const state_type* content) const {
    deliver_function otherwise = nullptr;
    for (const mail_slot& slot : mail_slots) {
      if (slot.content == content) return slot.deliver;
      if (slot.content == nullptr) otherwise = slot.deliver;
    }
    return otherwise;
  }
};

}  // namespace throng::detail
