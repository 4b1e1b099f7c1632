#include "examples/layout/sketch.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <queue>
#include <utility>

#include "examples/layout/projection.hpp"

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

std::vector<pivot> pivots_in(const level& whole, chance& random) {
  constexpr std::uint32_t most_pivots = 48;
  std::vector<std::uint32_t> nodes = whole.shuffled_nodes(random);
  nodes.resize(std::min(most_pivots, whole.size()));
  std::vector<pivot> pivots;
  pivots.reserve(nodes.size());
  for (const std::uint32_t node : nodes) pivots.push_back({node, hops_from(whole, node)});
  return pivots;
}

/// The share of the squared hops from the pivots that the spots miss, at the best scale.
double misfit(const level& whole, std::span<const pivot> pivots) {
  double drawn_squares = 0;
  double true_squares = 0;
  double products = 0;
  for (const auto& [source, hops] : pivots) {
    for (std::uint32_t node = 0; node != whole.size(); ++node) {
      const float drawn = length_of(whole.spots[node] - whole.spots[source]);
      drawn_squares += drawn * drawn;
      true_squares += hops[node] * hops[node];
      products += drawn * hops[node];
    }
  }
  return 1 - products * products / (drawn_squares * true_squares);
}

/// Of each node from each pivot, once for each pair.
std::vector<separation> separations_from(std::span<const pivot> pivots) {
  std::vector<separation> all;
  std::vector<bool> is_done(pivots.front().hops.size());
  for (const auto& [source, hops] : pivots) {
    is_done[source] = true;
    for (std::uint32_t node = 0; node != hops.size(); ++node) {
      if (!is_done[node]) all.push_back({source, node, hops[node]});
    }
  }
  return all;
}

/// Lessens stress by stochastic gradient descent, after Zheng, Pawar and Goodman.
void descend(std::span<spot> spots, std::vector<separation> wanted, chance& random) {
  const float shortest = std::ranges::min(wanted, {}, &separation::hops).hops;
  float rate = 0;
  for (const auto [one, other, hops] : wanted) {
    const float error = length_of(spots[one] - spots[other]) - hops;
    rate = std::max(rate, error * error);
  }
  // At first, pairs as near as the worst error are set right in their turn. In the end even the
  // nearest are only in part.
  while (rate > 0.1F * shortest * shortest) {
    random.shuffle(wanted);
    for (const auto [one, other, hops] : wanted) {
      const spot apart = spots[one] - spots[other];
      const float excess = 1 - hops / std::max(length_of(apart), 1e-3F);
      const spot shift = apart * (std::min(rate / (hops * hops), 1.0F) * excess / 2);
      spots[one] -= shift;
      spots[other] += shift;
    }
    rate *= 0.75F;
  }
}

}  // namespace

void sketch(level& whole, chance& random) {
  whole.spots.resize(whole.size());
  if (whole.size() == 1) return;
  const std::vector<pivot> pivots = pivots_in(whole, random);
  project(whole, pivots, random);
  descend(whole.spots, separations_from(pivots), random);
}

bool lay_flat(level& whole, chance& random) {
  const std::vector<pivot> pivots = pivots_in(whole, random);
  project(whole, pivots, random);
  return misfit(whole, pivots) < 0.01;
}

}  // namespace examples::drawing
