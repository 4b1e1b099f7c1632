#pragma once

#include <string>

#include "throng/engine/simulation.hpp"

namespace throng {

struct named_model {
  std::string name;
  /// One line for `list`.
  std::string summary;
  model_function build;
  /// For a run that names none.
  clock_kind clock = clock_kind::steps;
};

}  // namespace throng
