#include "examples/layout/coarsening.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace examples::drawing {
namespace {

constexpr std::uint32_t unset = ~std::uint32_t{0};

/// Gives the coarse level its ghosts, and the fine ghosts their clusters' numbers in it.
void contract_ghosts(level& fine, level& coarse, std::uint32_t clusters) {
  const auto theirs = std::span{fine.lineages}.subspan(fine.size());
  std::vector<node_name> names = fine.ghosts;
  for (std::size_t nth = 0; nth != names.size(); ++nth) names[nth].node = theirs[nth].cluster;
  coarse.set_ghosts(names);
  for (std::size_t nth = 0; nth != names.size(); ++nth) {
    theirs[nth].cluster = clusters + coarse.rank_of(names[nth]);
  }
}

}  // namespace

void cluster(level& fine, chance& random) {
  std::vector<std::uint32_t> order = fine.shuffled_nodes(random);
  std::ranges::stable_sort(order, {}, [&](std::uint32_t node) { return fine.masses[node]; });

  // A ghost counts as a member of the first cluster that touches it. So nodes whose neighbors are
  // all in other blocks still come together, if they share one.
  std::vector<lineage> lineages(fine.size() + fine.ghosts.size(), {unset});
  std::vector<float> masses;
  const auto enter = [&](std::uint32_t node, lineage where) {
    lineages[node] = where;
    masses[where.cluster] += fine.masses[node];
    for (const link& each : fine.links_of(node)) {
      if (each.to < fine.size() || lineages[each.to].cluster != unset) continue;
      lineages[each.to] = {where.cluster, where.offset + each.length};
    }
  };
  // Were ties left to the order of links, a mesh would be squeezed along one axis.
  std::vector<float> luck(lineages.size());
  for (float& each : luck) each = static_cast<float>(random.uniform(1, 1.01));
  const auto appeal = [&](const link& way) -> float {
    const auto [joined, offset] = lineages[way.to];
    if (joined == unset && way.to >= fine.size()) return 0;
    const float mass = joined == unset ? fine.masses[way.to] : masses[joined];
    return luck[way.to] * way.weight / (mass * (way.length + offset));
  };

  for (const std::uint32_t node : order) {
    if (lineages[node].cluster != unset) continue;
    const auto ways = fine.links_of(node);
    const auto best = std::ranges::max_element(ways, {}, appeal);
    const auto next = static_cast<std::uint32_t>(masses.size());
    if (best == ways.end() || appeal(*best) == 0) {
      masses.push_back(0);
      enter(node, {next, 0});
    } else if (const lineage theirs = lineages[best->to]; theirs.cluster != unset) {
      enter(node, {theirs.cluster, theirs.offset + best->length});
    } else {
      // The middle is at the node with more links, as shortest paths are likely to pass there.
      const bool is_middle = ways.size() >= fine.links_of(best->to).size();
      masses.push_back(0);
      enter(node, {next, is_middle ? 0 : best->length});
      enter(best->to, {next, is_middle ? best->length : 0});
    }
  }
  lineages.resize(fine.size());
  fine.lineages = std::move(lineages);
}

level contract(level& fine) {
  const auto cluster_of = [&](std::uint32_t node) { return fine.lineages[node].cluster; };
  std::vector<std::uint32_t> members(fine.size());
  std::iota(members.begin(), members.end(), 0);
  std::ranges::stable_sort(members, {}, cluster_of);
  const std::uint32_t clusters = cluster_of(members.back()) + 1;

  level coarse;
  contract_ghosts(fine, coarse, clusters);
  std::vector<std::uint32_t> link_to(clusters + coarse.ghosts.size(), unset);
  for (auto member = members.begin(); member != members.end();) {
    const std::uint32_t own = coarse.size();
    float mass = 0;
    for (; member != members.end() && cluster_of(*member) == own; ++member) {
      mass += fine.masses[*member];
      for (const link& each : fine.links_of(*member)) {
        const auto [other, offset] = fine.lineages[each.to];
        if (other == own) continue;
        if (link_to[other] == unset) {
          link_to[other] = static_cast<std::uint32_t>(coarse.links.size());
          coarse.links.push_back({other, 0, 0});
        }
        link& merged = coarse.links[link_to[other]];
        merged.weight += each.weight;
        merged.length += each.weight * (fine.lineages[*member].offset + offset + each.length);
      }
    }
    for (link& made : std::span{coarse.links}.subspan(coarse.first_link.back())) {
      made.length /= made.weight;
      link_to[made.to] = unset;
    }
    coarse.add_node(mass);
  }
  coarse.find_borders();
  return coarse;
}

void unfold(level& fine, const level& coarse, chance& random) {
  const auto home_of = [&](std::uint32_t node) {
    return coarse.spots[fine.lineages[node].cluster];
  };
  fine.spots.resize(fine.size());
  for (std::uint32_t node = 0; node != fine.size(); ++node) {
    spot around;
    float weight = 0;
    float hops = 0;
    for (const link& each : fine.links_of(node)) {
      around += (home_of(each.to) - home_of(node)) * each.weight;
      weight += each.weight;
      hops += each.length * each.weight;
    }
    fine.spots[node] = home_of(node) + (around * 0.6F + jitter(random, hops * 0.1F)) / weight;
  }
}

}  // namespace examples::drawing
