#pragma once

#include <functional>

#include "test/schedulers/reference_program.hpp"
#include "throng/engine/simulation.hpp"

namespace throng::test::reference {

/// Reads the outcome from the actors' state, given the totals of their simulation.
using outcome_reader = std::function<outcome(const totals&)>;

/// The program as a model for the engine. Building it sets `read`, which must last until then.
model_function model_of(const program& code, outcome_reader& read);

/// Runs the program in the engine, up to `last_step`.
outcome simulate(const program& code, const settings& options);

}  // namespace throng::test::reference
