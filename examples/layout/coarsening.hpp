#pragma once

#include "examples/layout/level.hpp"

namespace examples::drawing {

/// Groups a level's own nodes in clusters of about three, and gives them their lineages.
void cluster(level& fine, chance& random);

/// The level whose nodes are those clusters. The ghosts' lineages must have been added as their
/// owners made them; they are renumbered.
level contract(level& fine);

/// Places a level's own nodes around their clusters, each towards its neighbors.
void unfold(level& fine, const level& coarse, chance& random);

}  // namespace examples::drawing
