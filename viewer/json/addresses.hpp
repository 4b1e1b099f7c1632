#pragma once

#include <optional>
#include <string_view>

#include "throng/actors/address.hpp"
#include "throng/worlds/graphs/refs.hpp"

namespace throng::view {

/// From the text that `to_string` gives, or from its bits in decimal.
std::optional<address> address_in(std::string_view text);

/// The blocks of a graph, which is what a `vertex_ref` needs to become an address.
struct graph_blocks {
  /// Both are unset for what is not in this graph. Nowhere stands for nobody.
  std::optional<address> address_of(vertex_ref vertex) const;
  std::optional<vertex_ref> vertex_at(address actor) const;

  detail::block_id first = 0;
  detail::block_id count = 0;
};

}  // namespace throng::view
