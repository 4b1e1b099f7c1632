#pragma once

#include "test/schedulers/reference_program.hpp"

namespace throng::test::reference {

/// Runs the program up to `last_step` as docs/rules.md says, under `fifo`, with none of the engine.
/// The rules leave block numbers and capacities open, so actors go where `engine` put them.
outcome interpret(const program& code, const outcome& engine);

}  // namespace throng::test::reference
