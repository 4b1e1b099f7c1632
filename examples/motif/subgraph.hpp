#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <throng/throng.hpp>

#include "examples/motif/classes.hpp"

namespace examples {

/// A connected subgraph on its way to full size, as Wernicke's ESU algorithm grows it. It knows its
/// neighbors and their edges with it, so growing it takes only the edges of the new member.
struct subgraph {
  struct neighbor {
    throng::vertex_ref at = {};
    std::uint8_t mask = 0;
    /// Whether it is in the extension set. A branch closes itself and those before it.
    bool is_open = false;
    THRONG_STATE(neighbor, at, mask, is_open)
  };
  using edges = throng::edge_list<throng::direction>;

  /// The first member, which is also the least.
  throng::vertex_ref root = {};
  std::uint16_t size = 0;
  std::uint16_t code = 0;
  /// Those above the root, in order.
  std::vector<neighbor> around = {};
  THRONG_STATE(subgraph, root, size, code, around)

  static subgraph of(motif_shape shape, throng::vertex_ref root, edges its_edges);
  subgraph with(motif_shape shape, std::size_t branch, edges its_edges) const;
};

/// Counts the ways to add the last two members to a subgraph, without making the subgraphs between.
class last_levels {
public:
  /// For the branches from `first` on, which must then be taken in order.
  last_levels(motif_shape shape, const subgraph& found, std::size_t first);

  void count(std::size_t branch, subgraph::edges its_edges, std::span<std::int64_t> by_code);

private:
  motif_shape shape_;
  const subgraph& found_;
  /// How many of the branches to come have each mask.
  std::array<std::uint32_t, 16> open_ = {};
};

}  // namespace examples
