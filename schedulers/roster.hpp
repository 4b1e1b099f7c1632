#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "throng/actors/address.hpp"
#include "throng/actors/behavior_type.hpp"
#include "throng/schedulers/image.hpp"
#include "throng/schedulers/pool.hpp"
#include "throng/schedulers/slot_table.hpp"

namespace throng::detail {

/// A living actor, until the roster next changes.
struct occupant {
  const behavior_type* type = nullptr;
  void* actor = nullptr;
  seat_id seat = 0;
  std::uint16_t pool = 0;

  explicit operator bool() const { return type != nullptr; }
};

/// The actors of a block, in a pool per behavior. While they all have one behavior and none has
/// left, a seat is its own index and no directory exists.
class roster {
public:
  roster() = default;
  /// A tile gives out its seats itself, and may need them all as slots.
  explicit roster(bool is_tile) : slot_mask_((is_tile ? seat_limit : slot_limit) - 1) {}

  slot_id slot_of(seat_id seat) const { return seat & slot_mask_; }
  std::size_t size() const { return size_; }
  std::uint64_t footprint() const;
  /// No slot from here on is occupied.
  slot_id slot_count() const { return is_plain_ ? static_cast<slot_id>(size_) : directory_.end(); }

  [[gnu::always_inline]] occupant in_slot(slot_id slot) const {
    if (is_plain_) {
      if (slot >= size_) return {};
      return {&pools_[0].actors.type(), pools_[0].actors.at(slot), slot, 0};
    }
    const directory_entry entry = directory_[slot];
    if (entry.pool == directory_entry::no_pool) return {};
    const pool& actors = pools_[entry.pool].actors;
    return {&actors.type(), actors.at(entry.index), seat_id{entry.generation} << slot_bits | slot,
            entry.pool};
  }

  [[gnu::always_inline]] occupant find(seat_id seat) const {
    occupant found = in_slot(slot_of(seat));
    if (found.seat != seat) found.type = nullptr;
    return found;
  }

  /// Whether all of the first so many seats are taken by that behavior.
  bool starts_with(slot_id count, const behavior_type* type) const;

  seating seating_of(const occupant& one) const {
    void* actors = pools_[one.pool].actors.at(0);
    if (is_plain_) return {actors, slot_count(), one.pool, {}, 0};
    const auto [first, entries] = directory_.stretch_with(slot_of(one.seat));
    // Not the span whole, which would be read back from the stack in one piece and stall.
    return {actors, 0, one.pool, {entries.data(), entries.size()}, first};
  }

  /// How many actors from `first` on, `most` at most, lie side by side in consecutive seats.
  slot_id run_length(const occupant& first, slot_id most) const;

  /// Calls `visit(first, count)` for such runs, in slot order.
  void for_each_run(auto&& visit) const {
    for (slot_id slot = 0; slot < slot_count();) {
      const occupant first = in_slot(slot);
      const slot_id count = first ? run_length(first, no_slot) : 1;
      if (first) visit(first, count);
      slot = is_plain_ ? slot + count : directory_.skip_to(slot + count);
    }
  }

  /// Puts default-constructed actors in consecutive free seats, and returns the first.
  void* add(const behavior_type& type, seat_id first, slot_id count = 1);
  void remove(slot_id slot);
  void thin_out() { directory_.thin_out(); }

  void save(block_image& image) const;
  void load(image_reader& image);

private:
  struct seated_pool {
    pool actors;
    /// By index, once there is a directory.
    std::vector<slot_id> slots = {};
  };

  std::uint16_t pool_for(const behavior_type& type);
  void open_directory();
  void enter(std::uint16_t pool, seat_id first, slot_id count);

  std::vector<seated_pool> pools_;
  slot_table<directory_entry> directory_;
  seat_id slot_mask_ = slot_limit - 1;
  bool is_plain_ = true;
  std::size_t size_ = 0;
};

}  // namespace throng::detail
