#pragma once

#include <cstdint>
#include <map>

#include "throng/actors/steps.hpp"
#include "throng/schedulers/image.hpp"
#include "throng/schedulers/slot_set.hpp"
#include "throng/schedulers/timer_table.hpp"

namespace throng::detail {

/// Every timeout of a block's actors.
class timers {
public:
  timer_table timeouts;
  timer_table idle_timeouts;

  /// Actors with the same period, in ticks, share a beat: a bit each, rather than a deadline.
  void join_beat(tick period, slot_id first, slot_id count);
  void leave_beat(slot_id slot);
  /// The period of the beat that a slot has joined, or 0.
  tick period_of(slot_id slot) const;
  /// The members of all beats.
  slot_set beating() const;
  /// Moves on to `now`, and lists the actors whose beat has come since the last turn.
  void advance(tick now, slot_set& beating);

  /// Moves on to `now`, by which every beat that was due has been taken.
  void catch_up(tick now) { last_turn_ = now; }

  /// The length of an actor's idle timeout, or 0.
  steps silence(slot_id slot) const { return silences_[slot]; }
  void set_silence(slot_id slot, steps length);

  void forget(slot_id slot);
  /// Forgets a slot, and gives what it had to one of `heir`, which is new or at the same tick.
  void hand_over(slot_id slot, timers& heir, slot_id as);
  /// Moves a slot's timeouts that are overdue to `soonest`.
  void postpone(slot_id slot, tick soonest);
  void thin_out();
  tick next_due() const;
  tick last_turn() const { return last_turn_; }

  void save(block_image& image) const;
  void load(image_reader& image, tick now);

private:
  tick next_beat(tick period) const { return (last_turn_ / period + 1) * period; }

  std::map<tick, slot_set> beats_;
  slot_table<steps> silences_;
  tick last_turn_ = 0;
};

}  // namespace throng::detail
