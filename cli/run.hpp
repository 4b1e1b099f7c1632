#pragma once

#include <span>

#include "throng/cli/request/named_model.hpp"
#include "throng/engine/simulation.hpp"

namespace throng {

/// The whole of `main` for a program with one model. Returns the exit status.
int run(const model_function& build, int argc, const char* const* argv);

/// The same for a program with several: `list`, and `run MODEL`.
int run(std::span<const named_model> models, int argc, const char* const* argv);

}  // namespace throng
