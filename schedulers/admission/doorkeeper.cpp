#include "throng/schedulers/admission/doorkeeper.hpp"

#include <algorithm>
#include <limits>

namespace throng::detail {

doorkeeper::doorkeeper(const rules& run, stage& blocks)
    : rules_(run), stage_(blocks), meters_(blocks.meters()) {
  forget_all();
}

std::uint64_t doorkeeper::room(std::uint64_t undecided) const {
  const std::uint64_t cap = meters_.max_live.read();
  if (cap == 0) return std::numeric_limits<std::uint64_t>::max();
  return cap - std::min(cap, active() - undecided + called_.size());
}

void doorkeeper::call(std::uint64_t undecided) {
  for (auto count = std::min(room(undecided), queue_->size()); count != 0; --count) {
    called_.push_back(queue_->pop());
  }
}

tick doorkeeper::review(tick soonest) {
  call();
  update_gauges();
  const bool is_futile = turned_back_ >= waiting();
  return next_entry_ = called_.empty() || is_futile ? never : soonest;
}

void doorkeeper::note_peak(std::uint64_t count) {
  meters_.most_actors.set(std::max(meters_.most_actors.read(), count));
}

void doorkeeper::update_gauges() {
  meters_.admitted.set(active());
  note_peak(active());
  meters_.queued.set(waiting());
  meters_.held_back.set(queue_->size());
  meters_.queue_bytes_spilled.set(queue_->bytes_spilled());
}

byte_buffer doorkeeper::part(std::size_t nth) const {
  if (nth != 0) return queue_->part(nth - 1);
  byte_buffer bytes;
  for (const entrant& each : called_) append_encoded(bytes, each);
  return bytes;
}

void doorkeeper::forget_all() {
  queue_ = std::make_unique<entry_queue>(rules_.options.spill_dir);
  called_.clear();
  turned_back_ = 0;
}

}  // namespace throng::detail
