#pragma once

#include "examples/layout/level.hpp"

namespace examples::drawing {

// Both place a connected level that has no ghosts, so that distances follow those along its links.
// Unlike forces, they seldom leave folds.

/// For a small level of any shape.
void sketch(level& whole, chance& random);

/// Quicker, but it fails unless distances can follow to within about a tenth.
bool lay_flat(level& whole, chance& random);

}  // namespace examples::drawing
