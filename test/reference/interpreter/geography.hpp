#pragma once

#include <optional>
#include <set>

#include "test/reference/program.hpp"

// The positions and neighborhoods of docs/places.md, for the interpreter.

namespace throng::test::reference {

/// Nowhere, past an edge.
std::optional<point> end_of_way(const world_plan& world, point from, point way);
point shortest_way(const world_plan& world, point from, point to);
std::set<point> neighbors_of(const world_plan& world, point center, neighborhood around);

}  // namespace throng::test::reference
