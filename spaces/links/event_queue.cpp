#include "throng/spaces/links/event_queue.hpp"

namespace throng::detail {

void event_queue::push(network::event event, clock::time_point due) {
  {
    const std::scoped_lock lock(mutex_);
    events_.emplace(due, std::move(event));
  }
  pushed_.notify_all();
}

network::event event_queue::pop() {
  std::unique_lock lock(mutex_);
  for (;;) {
    pushed_.wait(lock, [this] { return !events_.empty(); });
    const clock::time_point due = events_.begin()->first;
    if (due <= clock::now()) return std::move(events_.extract(events_.begin()).mapped());
    pushed_.wait_until(lock, due);
  }
}

}  // namespace throng::detail
