#include "examples/layout/forces.hpp"

#include <algorithm>
#include <utility>

namespace examples::drawing {
namespace {

constexpr std::uint64_t most_rounds = 120;
/// Repulsion costs most and changes least, so it is not found anew in each round.
constexpr std::uint32_t rounds_per_push = 4;
constexpr std::uint32_t rounds_per_order = 3 * rounds_per_push;
constexpr float momentum = 0.92F;
/// The longest move, in links. Longer ones turn narrow meshes over.
constexpr float longest_move = 0.2F;

/// Blur lets nodes slip past each other while they are hot. It then shrinks, or they would clump.
float blur_in(const totals& sums, float heat) {
  return (0.12F + 0.18F * heat) * static_cast<float>(sums.hops / sums.edges);
}

/// It grows with the share of links beyond a tree's. A tree lies flat, and would only shrivel.
float grip_in(const totals& whole) {
  return 8 * (1 - 2 * static_cast<float>(whole.nodes - 1) / static_cast<float>(whole.links));
}

/// Force over distance, for a link at `stretch` times its proper length. It is 1 at 1.
float stiffness(float stretch, float grip) {
  return (stretch + grip / (1 + 4 * stretch * stretch)) / (1 + grip / 5);
}

}  // namespace

totals totals::of(const level& share) {
  totals sums{share.size(), share.links.size()};
  for (const link& each : share.links) {
    sums.edges += each.weight;
    sums.hops += each.weight * each.length;
  }
  return sums;
}

void totals::operator+=(const totals& more) {
  nodes += more.nodes;
  links += more.links;
  edges += more.edges;
  hops += more.hops;
  virial += more.virial;
}

relaxation relaxation::of(const level& nodes, bool grips) {
  return {.own = totals::of(nodes),
          .grips = grips,
          .order = spatial_order(nodes),
          .velocities = std::vector<spot>(nodes.size())};
}

mass_tree relaxation::summary(const level& nodes) const {
  if (round % rounds_per_push != 0) return {};
  return weigh(nodes, order, {.nodes = std::max(8U, nodes.size() / 256), .blur = blur_in(own, 1)});
}

bool relaxation::advance(level& nodes, const totals& whole,
                         std::span<const mass_tree* const> foreign) {
  const std::uint64_t rounds = std::min(most_rounds, 8 * whole.nodes);
  const float heat = 1 - static_cast<float>(round) / static_cast<float>(rounds);
  if (round % rounds_per_push == 0) {
    repulsion found = repel(nodes, order, foreign, blur_in(whole, heat));
    pushes = std::move(found.pushes);
    own.virial = found.virial;
  }
  // By the virial theorem, this strength balances links of about their proper length. So all levels
  // and components are drawn to one scale.
  if (round != 0) {
    move(nodes, static_cast<float>(whole.hops / whole.virial), grips ? grip_in(whole) : 0, heat);
  }
  if (++round % rounds_per_order == 0) order = spatial_order(nodes);
  return round != rounds;
}

void relaxation::move(level& nodes, float strength, float grip, float heat) {
  for (std::uint32_t node = 0; node != nodes.size(); ++node) {
    spot force = pushes[node] * strength;
    float tension = 0;
    float edges = 0;
    float hops = 0;
    for (const link& each : nodes.links_of(node)) {
      const spot way = nodes.spots[each.to] - nodes.spots[node];
      const float pull = each.weight / each.length * stiffness(length_of(way) / each.length, grip);
      force += way * pull;
      tension += pull;
      edges += each.weight;
      hops += each.weight * each.length;
    }
    // Dividing by the stiffness of its links lets hubs and leaves settle at the same pace.
    const float usual_link = hops / edges;
    const spot wanted = velocities[node] * momentum + force / (tension + 0.1F * edges / usual_link);
    const float limit = longest_move * heat * usual_link;
    velocities[node] = wanted * (limit / std::max(limit, length_of(wanted)));
  }
  for (std::uint32_t node = 0; node != nodes.size(); ++node) nodes.spots[node] += velocities[node];
}

}  // namespace examples::drawing
