#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "throng/worlds/graphs/refs.hpp"

namespace throng::detail {

struct edge_change {
  short_slot slot;
  vertex_ref other;
  /// Null for a removal.
  const std::byte* value;
};

/// Where values are directions, a change's value is the ways that it adds or takes away.
constexpr std::byte direction_change(direction ways, bool adds) {
  return static_cast<std::byte>(ways) << (adds ? 0 : 2);
}

/// The edges that leave the vertices of a shard, or those that enter them.
struct adjacency {
  /// Where each vertex's edges start, and then where the last end.
  std::vector<std::uint32_t> first = {0};
  /// The far ends, in order for each vertex.
  std::vector<vertex_ref> others = {};
  /// Of equal size, one for each edge.
  std::vector<std::byte> values = {};
  THRONG_STATE(adjacency, first, others, values)

  std::uint32_t degree(slot_id slot) const { return first[slot + 1] - first[slot]; }
  std::span<const vertex_ref> of(slot_id slot) const {
    return {others.data() + first[slot], degree(slot)};
  }

  void add_vertices(std::size_t count) { first.resize(first.size() + count, first.back()); }
  /// Changes to one edge apply in their order.
  void apply(std::vector<edge_change> changes, std::size_t value_size, bool are_directions = false);
  std::uint64_t footprint() const;
};

}  // namespace throng::detail
