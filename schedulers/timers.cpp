#include "throng/schedulers/timers.hpp"

#include <algorithm>

namespace throng::detail {

void timers::join_beat(tick period, slot_id first, slot_id count) {
  if (period != 0) beats_[period].insert(first, count);
}

void timers::leave_beat(slot_id slot) {
  for (auto beat = beats_.begin(); beat != beats_.end();) {
    beat->second.erase(slot);
    beat = beat->second.empty() ? beats_.erase(beat) : std::next(beat);
  }
}

tick timers::period_of(slot_id slot) const {
  for (const auto& [period, members] : beats_) {
    if (members.run_length(slot, 1) != 0) return period;
  }
  return 0;
}

slot_set timers::beating() const {
  slot_set all;
  for (const auto& [period, members] : beats_) all.insert(members);
  return all;
}

void timers::advance(tick now, slot_set& beating) {
  beating.words.clear();
  for (const auto& [period, members] : beats_) {
    if (next_beat(period) <= now) beating.insert(members);
  }
  last_turn_ = now;
}

void timers::set_silence(slot_id slot, steps length) {
  if (length == silence(slot)) return;
  if (silence(slot) != steps{}) silences_.take(slot);
  if (length == steps{}) {
    idle_timeouts.cancel(slot);
  } else {
    silences_.insert(slot, length);
  }
}

void timers::forget(slot_id slot) {
  leave_beat(slot);
  timeouts.cancel(slot);
  set_silence(slot, steps{});
}

void timers::hand_over(slot_id slot, timers& heir, slot_id as) {
  heir.last_turn_ = last_turn_;
  heir.join_beat(period_of(slot), as, 1);
  heir.timeouts.set(as, timeouts.due(slot));
  heir.idle_timeouts.set(as, idle_timeouts.due(slot));
  heir.set_silence(as, silence(slot));
  forget(slot);
}

void timers::postpone(slot_id slot, tick soonest) {
  for (timer_table* table : {&timeouts, &idle_timeouts}) {
    if (table->due(slot) < soonest) table->set(slot, soonest);
  }
}

void timers::thin_out() {
  timeouts.thin_out();
  idle_timeouts.thin_out();
  silences_.thin_out();
}

tick timers::next_due() const {
  tick due = std::min(timeouts.next_due(), idle_timeouts.next_due());
  for (const auto& beat : beats_) due = std::min(due, next_beat(beat.first));
  return due;
}

void timers::save(block_image& image) const {
  image.put(beats_);
  timeouts.save(image);
  idle_timeouts.save(image);
  silences_.for_each([&](slot_id slot, steps length) { image.put(true, slot, length); });
  image.put(false);
}

void timers::load(image_reader& image, tick now) {
  last_turn_ = now;
  image.get(beats_);
  require_intact(!beats_.contains(0));
  timeouts.load(image);
  idle_timeouts.load(image);
  while (image.get<bool>()) {
    const auto slot = image.get_seat();
    set_silence(slot, image.get<steps>());
  }
}

}  // namespace throng::detail
