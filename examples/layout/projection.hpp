#pragma once

#include "examples/layout/level.hpp"

namespace examples::drawing {

struct pivot {
  std::uint32_t node;
  /// To each node.
  std::vector<float> hops;
};

/// Places nodes along the two axes that best explain their hops from the pivots. This is classical
/// scaling, as Brandes and Pich approximate it. It has no local minima, but it flattens branches.
void project(level& whole, std::span<const pivot> pivots, chance& random);

}  // namespace examples::drawing
