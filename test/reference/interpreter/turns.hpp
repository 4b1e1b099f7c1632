#pragma once

#include <vector>

#include "test/reference/interpreter/universe.hpp"

// Cases, requests, changes and timeouts, as in docs/rules.md, for the interpreter.

namespace throng::test::reference {

/// Runs a handler, or the same several times in one turn, and all that follows from it.
void react(universe& all, actor& one, const occasion& why, int times = 1);

/// What one block has to do in a step.
struct turn {
  std::vector<actor*> actors;
  std::vector<watch_call> watch_calls;
  std::vector<letter> mail;
};

void take_turn(universe& all, const turn& block);

}  // namespace throng::test::reference
