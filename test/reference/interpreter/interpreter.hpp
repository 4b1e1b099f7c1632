#pragma once

#include <string>

#include "test/reference/diary.hpp"
#include "throng/schedulers/totals.hpp"

namespace throng::test::reference {

struct interpretation {
  throng::totals totals;
  /// The first choice of the engine's that the rules do not allow, if any.
  std::string objection;
};

/// Runs the program to its end as docs/rules.md, places.md and agents.md say, under `fifo`, with
/// none of the engine. What those leave open, it takes from the diary of a run on one thread:
///
/// - addresses, and with them the blocks and tiles;
/// - the order in which the agents of a tile get their turns, their timeouts and `initialize`;
/// - who gets contested room and which empty place, once it has checked that against the rules.
interpretation interpret(const production& show, const diary& engine);

}  // namespace throng::test::reference
