#include "examples/layout/projection.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <numeric>
#include <utility>

namespace examples::drawing {
namespace {

/// A number for each node, or for each pivot.
using series = std::vector<double>;

constexpr double tiny = std::numeric_limits<float>::min();

double inner(const series& one, const series& other) {
  return std::inner_product(one.begin(), one.end(), other.begin(), 0.0);
}

/// Leaves a series at right angles to one of unit length.
void remove_from(series& values, const series& unit) {
  const double along = inner(values, unit);
  for (std::size_t nth = 0; nth != values.size(); ++nth) values[nth] -= along * unit[nth];
}

void center(series& values) {
  const double sum = std::accumulate(values.begin(), values.end(), 0.0);
  for (double& each : values) each -= sum / static_cast<double>(values.size());
}

/// Multiplies by the doubly centered table of squared hops, to the pivots and back to the nodes.
void stretch(series& of_nodes, std::span<const pivot> pivots) {
  const auto times_squared = [](double value, double hops) { return value * hops * hops; };
  series of_pivots(pivots.size());
  std::ranges::transform(pivots, of_pivots.begin(), [&](const pivot& each) {
    return std::inner_product(of_nodes.begin(), of_nodes.end(), each.hops.begin(), 0.0, std::plus{},
                              times_squared);
  });
  center(of_pivots);
  std::ranges::fill(of_nodes, 0);
  for (std::size_t nth = 0; nth != pivots.size(); ++nth) {
    for (std::size_t node = 0; node != of_nodes.size(); ++node) {
      of_nodes[node] += times_squared(of_pivots[nth], pivots[nth].hops[node]);
    }
  }
  center(of_nodes);
}

struct axis {
  series unit;
  /// What turns that into hops.
  double scale = 0;
};

/// By power iteration, the axis along which the nodes spread most, at right angles to `taken`.
axis widest_axis(std::span<const pivot> pivots, const series& taken, chance& random) {
  constexpr int rounds = 20;
  series unit(taken.size());
  for (double& each : unit) each = random.uniform(-1, 1);
  double growth = 0;
  for (int round = 0; round != rounds; ++round) {
    stretch(unit, pivots);
    remove_from(unit, taken);
    growth = std::sqrt(inner(unit, unit));
    if (growth == 0) break;
    for (double& each : unit) each /= growth;
  }
  // The growth is four times the scale's fourth power, times the pivots' share of the spread.
  series at_pivots;
  at_pivots.reserve(pivots.size());
  for (const pivot& each : pivots) at_pivots.push_back(unit[each.node]);
  center(at_pivots);
  const double share = inner(at_pivots, at_pivots) + tiny;
  return {std::move(unit), std::sqrt(std::sqrt(growth / share / 4))};
}

/// The scale at which links span their length along an axis alone. A narrow mesh would come out
/// wider than that, since hops do not add up as in a plane.
double greatest_scale(const level& whole, const series& unit) {
  double hops = 0;
  double spanned = tiny;
  for (std::uint32_t node = 0; node != whole.size(); ++node) {
    for (const link& each : whole.links_of(node)) {
      hops += each.length;
      spanned += std::abs(unit[node] - unit[each.to]);
    }
  }
  return hops / spanned;
}

}  // namespace

void project(level& whole, std::span<const pivot> pivots, chance& random) {
  whole.spots.resize(whole.size());
  series taken(whole.size());
  for (const auto coordinate : {&spot::x, &spot::y}) {
    axis found = widest_axis(pivots, taken, random);
    const double scale = std::min(found.scale, greatest_scale(whole, found.unit));
    for (std::uint32_t node = 0; node != whole.size(); ++node) {
      whole.spots[node].*coordinate = static_cast<float>(found.unit[node] * scale);
    }
    taken = std::move(found.unit);
  }
  // Nodes that the pivots cannot tell apart would never part.
  for (spot& each : whole.spots) each += jitter(random, 0.1F * whole.links.front().length);
}

}  // namespace examples::drawing
