#pragma once

#include <cstdint>
#include <span>

#include "throng/worlds/graphs/graph_world.hpp"
#include "throng/worlds/placement.hpp"

namespace throng {

placed_at(vertex_ref) -> placed_at<vertex_ref>;

namespace detail {

/// Puts new agents on the vertices of a graph.
class settling {
public:
  /// Makes one agent and sends it to its vertex.
  using sender = function_ref<void(desk&, std::uint64_t id, newcomer<vertex_label>&)>;
  using counter = function_ref<double(const shard&, slot_id)>;

  settling(graph_world& whole, const flock_kind& kind, sender send)
      : whole_(whole), kind_(kind), send_(send) {}

  void place(const scattered& where) const;
  void place(const placed_at<vertex_ref>& where) const;
  void place(counter agents_on) const;

private:
  /// `counts` tells how many each shard gets, and `deal` names a vertex for each of them in turn.
  void settle(std::span<const std::uint64_t> counts, bool shuffles,
              function_ref<void(const shard&, function_ref<void(slot_id)>)> deal) const;

  graph_world& whole_;
  const flock_kind& kind_;
  sender send_;
};

}  // namespace detail
}  // namespace throng
