#pragma once

#include "examples/layout/level.hpp"

namespace examples::drawing {

/// Coarsening ends at about this many nodes.
inline constexpr std::uint32_t sketch_size = 150;

/// Places a small, connected level that has no ghosts, so that distances follow those along its
/// links. Unlike forces, this leaves no folds.
void sketch(level& whole, chance& random);

}  // namespace examples::drawing
