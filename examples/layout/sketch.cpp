// Stress is minimized by stochastic gradient descent, after Zheng, Pawar and Goodman.

#include "examples/layout/sketch.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <queue>
#include <utility>

namespace examples::drawing {
namespace {

struct separation {
  std::uint32_t one;
  std::uint32_t other;
  float hops;
};

std::vector<float> hops_from(const level& whole, std::uint32_t source) {
  using arrival = std::pair<float, std::uint32_t>;
  std::vector<float> hops(whole.size(), std::numeric_limits<float>::infinity());
  std::priority_queue<arrival, std::vector<arrival>, std::greater<>> frontier;
  for (frontier.emplace(hops[source] = 0, source); !frontier.empty();) {
    const auto [so_far, node] = frontier.top();
    frontier.pop();
    if (so_far > hops[node]) continue;
    for (const link& each : whole.links_of(node)) {
      if (so_far + each.length < hops[each.to]) {
        frontier.emplace(hops[each.to] = so_far + each.length, each.to);
      }
    }
  }
  return hops;
}

/// Those of all nodes from a few pivots, which is enough to fix their places.
std::vector<separation> separations_in(const level& whole) {
  constexpr std::uint32_t most_pivots = 48;
  const std::uint32_t stride = (whole.size() - 1) / most_pivots + 1;
  std::vector<separation> all;
  for (std::uint32_t pivot = 0; pivot < whole.size(); pivot += stride) {
    const std::vector<float> hops = hops_from(whole, pivot);
    for (std::uint32_t node = 0; node != whole.size(); ++node) {
      if (node > pivot || node % stride != 0) all.push_back({pivot, node, hops[node]});
    }
  }
  return all;
}

}  // namespace

void sketch(level& whole, chance& random) {
  whole.spots.assign(whole.size(), {});
  std::vector<separation> wanted = separations_in(whole);
  if (wanted.empty()) return;
  const float shortest = std::ranges::min(wanted, {}, &separation::hops).hops;
  const float longest = std::ranges::max(wanted, {}, &separation::hops).hops;
  for (spot& each : whole.spots) each = jitter(random, longest);

  // At first every pair is set right in its turn, and in the end even the nearest only in part.
  for (float rate = longest * longest; rate > 0.1F * shortest * shortest;) {
    random.shuffle(wanted);
    for (const auto [one, other, hops] : wanted) {
      const spot apart = whole.spots[one] - whole.spots[other];
      const float excess = 1 - hops / std::max(length_of(apart), 1e-3F);
      const spot shift = apart * (std::min(rate / (hops * hops), 1.0F) * excess / 2);
      whole.spots[one] -= shift;
      whole.spots[other] += shift;
    }
    rate *= 0.75F;
  }
}

}  // namespace examples::drawing
