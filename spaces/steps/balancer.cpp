#include "throng/spaces/steps/balancer.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace throng::detail {
namespace {

using namespace std::chrono_literals;

// Less than this is the operating system's noise.
constexpr auto shortest_window = 100ms;
constexpr unsigned fewest_steps = 2;
constexpr double tolerated_ratio = 1.25;
/// What a space that has proved slow is brought down to.
constexpr double settled_ratio = 1.1;
/// This needs no second look.
constexpr double glaring_ratio = 2;

}  // namespace

std::optional<std::vector<balancer::transfer>> balancer::weigh(
    std::span<const std::chrono::nanoseconds> busy) {
  std::ranges::transform(busy_, busy, busy_.begin(), std::plus{});
  if (++steps_ < fewest_steps || std::ranges::max(busy_) < shortest_window) return std::nullopt;

  std::vector<unsigned> by_time(busy_.size());
  std::iota(by_time.begin(), by_time.end(), 0U);
  std::ranges::stable_sort(by_time, {}, [this](unsigned space) { return busy_[space]; });

  std::vector<transfer> transfers;
  std::vector<bool> is_slow(busy_.size());
  for (std::size_t pair = 0; pair != by_time.size() / 2; ++pair) {
    const unsigned fast = by_time[pair];
    const unsigned slow = by_time[by_time.size() - 1 - pair];
    const double limit = was_slow_[slow] ? settled_ratio : tolerated_ratio;
    if (busy_[slow] <= limit * busy_[fast]) continue;
    is_slow[slow] = true;
    // Exact for a slow machine. For one that has too much work it overshoots, yet still gains.
    const double share =
        std::min(1.0 * (busy_[slow] - busy_[fast]) / (busy_[slow] + busy_[fast]), 0.5);
    const bool is_certain = was_slow_[slow] || busy_[slow] > glaring_ratio * busy_[fast];
    if (is_certain) transfers.push_back({slow, fast, share});
  }
  was_slow_ = is_slow;
  std::ranges::fill(busy_, 0ns);
  steps_ = 0;
  return transfers;
}

std::vector<resident*> balancer::choose(std::span<resident* const> blocks, const transfer& wanted) {
  std::chrono::duration<double, std::nano> left{};
  for (const resident* block : blocks) left += wanted.share * block->cost;

  std::vector<resident*> chosen;
  const auto consider = [&](resident* block) {
    const block_identity& identity = block->state.identity;
    const bool can_move = !identity.pinned && !identity.active && !block->state.is_deserted();
    if (!can_move || block->cost == 0ns || block->cost > 1.5 * left) return;
    left -= block->cost;
    chosen.push_back(block);
  };
  // Populations are dealt out in order, so this end is the one that borders on the receiver.
  if (wanted.to < wanted.from) {
    std::ranges::for_each(blocks, consider);
  } else {
    std::ranges::for_each(std::views::reverse(blocks), consider);
  }
  return chosen;
}

}  // namespace throng::detail
