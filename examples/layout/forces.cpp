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

float blur_in(const totals& sums) { return static_cast<float>(0.3 * sums.hops / sums.edges); }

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

relaxation relaxation::of(const level& nodes) {
  return {.own = totals::of(nodes),
          .order = spatial_order(nodes),
          .velocities = std::vector<spot>(nodes.size())};
}

mass_tree relaxation::summary(const level& nodes) const {
  if (round % rounds_per_push != 0) return {};
  return weigh(nodes, order, {.nodes = std::max(8U, nodes.size() / 256), .blur = blur_in(own)});
}

bool relaxation::advance(level& nodes, const totals& whole,
                         std::span<const mass_tree* const> foreign) {
  const std::uint64_t rounds = std::min(most_rounds, 8 * whole.nodes);
  if (round % rounds_per_push == 0) {
    repulsion found = repel(nodes, order, foreign, blur_in(whole));
    pushes = std::move(found.pushes);
    own.virial = found.virial;
  }
  // By the virial theorem, this strength balances links of about their proper length. So all levels
  // and components are drawn to one scale.
  if (round != 0) {
    move(nodes, static_cast<float>(whole.hops / whole.virial),
         1 - static_cast<float>(round) / static_cast<float>(rounds));
  }
  if (++round % rounds_per_order == 0) order = spatial_order(nodes);
  return round != rounds;
}

void relaxation::move(level& nodes, float strength, float heat) {
  for (std::uint32_t node = 0; node != nodes.size(); ++node) {
    spot force = pushes[node] * strength;
    float tension = 0;
    float edges = 0;
    float hops = 0;
    for (const link& each : nodes.links_of(node)) {
      const spot way = nodes.spots[each.to] - nodes.spots[node];
      const float pull = each.weight / (each.length * each.length) * length_of(way);
      force += way * pull;
      tension += pull;
      edges += each.weight;
      hops += each.weight * each.length;
    }
    // Dividing by the stiffness of its links lets hubs and leaves settle at the same pace.
    const float usual_link = hops / edges;
    const spot wanted = velocities[node] * momentum + force / (tension + 0.1F * edges / usual_link);
    const float limit = heat * usual_link;
    velocities[node] = wanted * (limit / std::max(limit, length_of(wanted)));
  }
  for (std::uint32_t node = 0; node != nodes.size(); ++node) nodes.spots[node] += velocities[node];
}

}  // namespace examples::drawing
