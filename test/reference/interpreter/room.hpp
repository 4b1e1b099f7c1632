#pragma once

#include <cstddef>
#include <vector>

#include "test/reference/interpreter/universe.hpp"

// Room and refusals, as in docs/agents.md, for the interpreter.

namespace throng::test::reference {

/// The places whose positions pass a test, and after them the agents on those.
std::vector<likeness> portray(const universe& all, const auto& is_wanted) {
  std::vector<likeness> seen;
  for (const auto& [at, ground] : all.places) {
    if (is_wanted(at)) seen.push_back({ground, ground->me, at});
  }
  for (actor* one : all.agents) {
    if (!one->is_killed && is_wanted(one->position)) seen.push_back({one, one->me, one->position});
  }
  return seen;
}

/// Of a place that is followed by its agents.
std::size_t free_room(const std::vector<likeness>& place_and_agents);

/// Grants or refuses wishes that are made together, and carries out the former.
void land(universe& all, std::vector<wish> wishes);

}  // namespace throng::test::reference
