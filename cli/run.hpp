#pragma once

#include <span>
#include <string>

#include "throng/engine/simulation.hpp"

namespace throng {

/// The whole of `main` for a program with one model. Returns the exit status.
int run(const model_function& build, int argc, const char* const* argv);

struct named_model {
  std::string name;
  /// One line for `list`.
  std::string summary;
  model_function build;
  /// For a run that names none.
  clock_kind clock = clock_kind::steps;
};

/// The same for a program with several: `list`, and `run MODEL`.
int run(std::span<const named_model> models, int argc, const char* const* argv);

}  // namespace throng
