#pragma once

#include "test/schedulers/reference_program.hpp"

namespace throng::test::reference {

/// Runs the program up to `last_step` as docs/rules.md says, under `fifo`, with none of the engine.
/// The rules leave block numbers and capacities open, so actors go where `addresses` puts them.
outcome interpret(const program& code, const addresses_by_name& addresses);

}  // namespace throng::test::reference
