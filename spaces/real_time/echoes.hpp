#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace throng::detail {

/// Work that waits for a call to all peers and their echoes. Links keep their order, so by then
/// each peer has taken all that this space had sent, and this space all that they had.
class echoes {
public:
  using task = std::function<void()>;

  explicit echoes(unsigned spaces) : heard_(spaces) {}

  bool empty() const { return called_.empty() && waiting_.empty(); }
  void after_next(task work) { waiting_.push_back(std::move(work)); }
  void hear(unsigned peer, std::uint64_t call) { heard_[peer] = call; }

  /// The number of a call to make now. One is out at a time, so that a busy space makes few.
  std::optional<std::uint64_t> next_call() {
    if (!called_.empty() || waiting_.empty()) return std::nullopt;
    std::swap(called_, waiting_);
    return ++last_call_;
  }

  std::vector<task> take_answered(std::span<const unsigned> peers) {
    const auto has_answered = [this](unsigned peer) { return heard_[peer] == last_call_; };
    if (called_.empty() || !std::ranges::all_of(peers, has_answered)) return {};
    return std::exchange(called_, {});
  }

private:
  std::uint64_t last_call_ = 0;
  std::vector<std::uint64_t> heard_;
  std::vector<task> called_;
  std::vector<task> waiting_;
};

}  // namespace throng::detail
