#include "throng/spaces/links/event_queue.hpp"

#include "throng/support/errors.hpp"

namespace throng::detail {

void event_queue::push(network::event event, clock::time_point due) {
  {
    const std::scoped_lock lock(mutex_);
    entry& added = events_.emplace(due, entry{std::move(event)})->second;
    if (added.event.kind == network::event::frame) stow(added);
    bytes_in_memory_ += added.event.bytes.size();
  }
  pushed_.notify_all();
}

void event_queue::stow(entry& added) try {
  constexpr std::size_t most_in_memory = std::size_t{4} << 20;
  if (!disk_ || bytes_in_memory_ < most_in_memory) return;
  added.bytes = disk_->write(std::as_bytes(std::span{added.event.bytes}));
  std::string{}.swap(added.event.bytes);
} catch (const run_error&) {  // NOLINT(bugprone-empty-catch): the pager reports a failing disk.
}

network::event event_queue::pop() {
  std::unique_lock lock(mutex_);
  for (;;) {
    pushed_.wait(lock, [this] { return !events_.empty(); });
    const clock::time_point due = events_.begin()->first;
    if (due <= clock::now()) break;
    pushed_.wait_until(lock, due);
  }
  entry first = std::move(events_.extract(events_.begin()).mapped());
  bytes_in_memory_ -= first.event.bytes.size();
  lock.unlock();
  if (first.bytes) first.event.bytes = first.bytes.text();
  return std::move(first.event);
}

void event_queue::spill_into(const std::string& folder) {
  const std::scoped_lock lock(mutex_);
  disk_.emplace(folder);
}

}  // namespace throng::detail
