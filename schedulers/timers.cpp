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
  if (slot >= silences_.size()) silences_.resize(slot + 1);
  silences_[slot] = length;
  if (length == steps{}) idle_timeouts.cancel(slot);
}

void timers::forget(slot_id slot) {
  leave_beat(slot);
  timeouts.cancel(slot);
  set_silence(slot, steps{});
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
  for (slot_id slot = 0; slot < silences_.size(); ++slot) {
    if (silences_[slot] != steps{}) image.put(true, slot, silences_[slot]);
  }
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
