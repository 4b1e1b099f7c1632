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

timers timers::extract(slot_id slot) {
  timers alone;
  alone.last_turn_ = last_turn_;
  for (const auto& [period, members] : beats_) {
    if (members.run_length(slot, 1) != 0) alone.join_beat(period, 0, 1);
  }
  alone.timeouts.set(0, timeouts.due(slot));
  alone.idle_timeouts.set(0, idle_timeouts.due(slot));
  alone.set_silence(0, silence(slot));
  forget(slot);
  return alone;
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
  timeouts.load(image);
  idle_timeouts.load(image);
  while (image.get<bool>()) {
    const auto slot = image.get<slot_id>();
    set_silence(slot, image.get<steps>());
  }
}

}  // namespace throng::detail
