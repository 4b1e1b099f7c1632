#pragma once

#include "examples/layout/part.hpp"

namespace examples::drawing {

/// A vertex of the graph that is drawn.
struct particle : throng::vertex<letter, throng::direction> {
  /// Not a number until the whole drawing is done.
  spot at = nowhere;
  /// The least vertex that it is known to be connected to.
  throng::vertex_ref leader = {};
  node_name name = {};
  /// At a head, its part. The others pay for no more than an empty list.
  std::vector<part> kept = {};
  THRONG_STATE(particle, at, leader, name, kept)
};

using block = throng::block_context<particle>;

/// Adds up values under the leaders of their components.
template <class T>
struct by_component {
  using value_type = by_head<T>;

  static value_type identity() { return {}; }
  static void add(value_type& so_far, const value_type& more) {
    for (const auto& [leader, value] : more) so_far[leader] += value;
  }
};

// The supersteps that split a graph into parts, in this order.

/// Spreads the leaders through a block, and counts the vertices that tell other blocks. To be
/// repeated until none does.
void elect_leaders(const block& all, throng::aggregator<throng::sum_of<std::uint64_t>> told);
/// Gives each vertex its name, and tells that to other blocks.
void name_nodes(const block& all);
/// Builds the finest levels. Components that lie in one block are drawn here and now, and are
/// packed to make a single part.
void found_parts(const block& all, throng::aggregator<by_component<notice>> notices);

/// Writes a PNG of the drawing, which is blank until that is done.
void write_picture(const std::string& path, const throng::graph<particle>& drawn);

}  // namespace examples::drawing
