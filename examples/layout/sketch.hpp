#pragma once

#include "examples/layout/level.hpp"

namespace examples::drawing {

/// Places a small, connected level that has no ghosts, so that distances follow those along its
/// links. Unlike forces, this seldom leaves folds.
void sketch(level& whole, chance& random);

}  // namespace examples::drawing
