#include "throng/spaces/rounds.hpp"

#include <algorithm>
#include <utility>

namespace throng::detail {

rounds::rounds(std::shared_ptr<network> links)
    : links_(std::move(links)), reached_(links_->size()) {}

// No simulation sends an empty frame.
void rounds::begin_next() {
  ++round_;
  for (unsigned peer = 0; peer != size(); ++peer) {
    if (peer != rank()) send(peer, "");
  }
}

network::event rounds::receive() {
  for (;;) {
    const auto due =
        std::ranges::find_if(early_, [this](const auto& each) { return each.first <= round_; });
    std::pair<std::uint64_t, event> next;
    if (due != early_.end()) {
      next = std::move(*due);
      early_.erase(due);
    } else {
      next.second = links_->receive();
      next.first = reached_[next.second.peer];
    }
    auto& [round, got] = next;
    if (got.kind == event::interrupted) return std::move(got);
    if (got.kind == event::frame && got.bytes.empty()) {
      ++reached_[got.peer];
    } else if (round > round_) {
      early_.push_back(std::move(next));
    } else if (round == round_ || got.kind != event::frame) {
      return std::move(got);
    }
  }
}

}  // namespace throng::detail
