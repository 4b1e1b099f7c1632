#pragma once

#include "test/reference/interpreter/universe.hpp"

// Collective calls and `manage_all`, as in docs/places.md and agents.md, for the interpreter.

namespace throng::test::reference {

/// Runs `initialize` for the agents who have landed.
void start_newborns(universe& all);
void make_call(universe& all, const collective_call& call);
/// `manage_all`, until nothing is pending.
void come_to_rest(universe& all);

}  // namespace throng::test::reference
