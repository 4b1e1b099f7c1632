#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <map>
#include <span>
#include <vector>

#include <throng/throng.hpp>

namespace examples::drawing {

/// In hops.
using spot = throng::basic_point<float, 2>;
using chance = throng::basic_random<std::uint64_t>;

inline constexpr spot nowhere{std::numeric_limits<float>::quiet_NaN(),
                              std::numeric_limits<float>::quiet_NaN()};

inline float length_of(spot way) { return std::sqrt(dot(way, way)); }

/// A step of at most `reach` along each axis.
inline spot jitter(chance& random, float reach) {
  return spot{static_cast<float>(random.uniform(-1, 1)),
              static_cast<float>(random.uniform(-1, 1))} *
         reach;
}

struct link {
  std::uint32_t to = 0;
  /// The edges that it stands for.
  float weight = 1;
  /// About how many hops lie between the middles of its ends.
  float length = 1;
  THRONG_STATE(link, to, weight, length)
};

/// Where a node went when its level was coarsened.
struct lineage {
  std::uint32_t cluster = 0;
  /// Hops from the cluster's middle.
  float offset = 0;
  THRONG_STATE(lineage, cluster, offset)
};

/// A node as other blocks know it: the head of its part, and its number there.
struct node_name {
  throng::vertex_ref head = {};
  std::uint32_t node = 0;
  THRONG_STATE(node_name, head, node)

  auto operator<=>(const node_name&) const = default;
};

/// A graph at one coarseness, or one block's share of it. A node stands for one or more vertices.
/// Its own nodes are numbered first, and then the *ghosts*: their neighbors in other blocks.
struct level {
  /// In vertices.
  std::vector<float> masses = {};
  /// Where each node's links start, and then where the last end.
  std::vector<std::uint32_t> first_link = {0};
  std::vector<link> links = {};
  /// In order.
  std::vector<node_name> ghosts = {};
  /// For each other part, our nodes that are its ghosts. So mail between them needs no names.
  std::map<throng::vertex_ref, std::vector<std::uint32_t>> borders = {};
  /// These two cover the ghosts too, once they are known.
  std::vector<lineage> lineages = {};
  std::vector<spot> spots = {};
  THRONG_STATE(level, masses, first_link, links, ghosts, borders, lineages, spots)

  std::uint32_t size() const { return static_cast<std::uint32_t>(masses.size()); }
  std::span<const link> links_of(std::uint32_t node) const {
    return {links.data() + first_link[node], links.data() + first_link[node + 1]};
  }

  std::vector<std::uint32_t> shuffled_nodes(chance& random) const;

  /// Its links are those added since the last node.
  void add_node(float mass) {
    masses.push_back(mass);
    first_link.push_back(static_cast<std::uint32_t>(links.size()));
  }

  /// Takes names in any order, and with repeats.
  void set_ghosts(std::vector<node_name> names);
  /// Counted from the first ghost.
  std::uint32_t rank_of(node_name ghost) const;
  /// Must follow the last node.
  void find_borders();

  /// Adds the nodes of another, whose links now lead to `renumbered(to)`.
  void append(const level& more, const auto& renumbered) {
    for (std::uint32_t node = 0; node != more.size(); ++node) {
      for (const link& each : more.links_of(node)) {
        links.push_back({renumbered(each.to), each.weight, each.length});
      }
      add_node(more.masses[node]);
    }
  }
};

}  // namespace examples::drawing
