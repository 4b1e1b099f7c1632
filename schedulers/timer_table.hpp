#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "throng/actors/address.hpp"
#include "throng/actors/steps.hpp"
#include "throng/schedulers/image.hpp"
#include "throng/schedulers/slot_table.hpp"

namespace throng::detail {

/// One timer per slot at most. A changed or cancelled timer leaves nothing behind to wake a block.
class timer_table {
public:
  tick next_due() const { return by_tick_.empty() ? never : by_tick_.begin()->first; }
  tick due(slot_id slot) const { return by_slot_[slot].due; }

  void set(slot_id slot, tick due);
  void cancel(slot_id slot);
  /// Removes the timers due by `now` and lists their slots: earliest first, then in slot order.
  void take_due(tick now, std::vector<slot_id>& slots);
  void thin_out() { by_slot_.thin_out(); }

  void save(block_image& image) const;
  void load(image_reader& image);

private:
  struct timer {
    tick due = never;
    /// In its tick's list.
    std::size_t position = 0;

    bool operator==(const timer&) const = default;
  };

  slot_table<timer> by_slot_;
  std::map<tick, std::vector<slot_id>> by_tick_;
};

}  // namespace throng::detail
