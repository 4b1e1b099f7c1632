#include "throng/spaces/links/send_queue.hpp"

#include <algorithm>
#include <utility>

namespace throng::detail::links {

bool send_queue::push(unsigned peer, std::string frame) {
  constexpr std::size_t overhead_bytes = 32;  // An empty frame takes memory too.
  const std::scoped_lock lock(mutex_);
  const bool first = frames_.empty();
  backlogs_[peer].queued += frame.size() + overhead_bytes;
  frames_[peer].push_back(std::move(frame));
  return first;
}

void send_queue::wait_for_room() {
  std::unique_lock lock(mutex_);
  room_.wait(lock, [this] {
    return std::ranges::all_of(backlogs_, [](const auto& entry) { return entry.second.fits(); });
  });
}

send_queue::frames_by_peer send_queue::take() {
  const std::scoped_lock lock(mutex_);
  for (const auto& [peer, frames] : frames_) {
    backlog& link = backlogs_[peer];
    link.unsent += std::exchange(link.queued, 0);
  }
  return std::exchange(frames_, {});
}

void send_queue::report(unsigned peer, std::size_t unsent) {
  const std::scoped_lock lock(mutex_);
  backlog& link = backlogs_[peer];
  link.unsent = unsent;
  if (link.fits()) room_.notify_all();
}

}  // namespace throng::detail::links
