#pragma once

#include <optional>
#include <string>
#include <vector>

#include "throng/engine/simulation.hpp"

namespace throng::detail {

/// What a model function makes of arguments when it is called with spawning switched off.
struct rehearsal {
  rehearsal(const model_function& build, std::vector<argument> arguments);

  model_description declared;
  /// The text of the `input_error` that ended it.
  std::optional<std::string> refusal;
  /// An argument that is none of its parameters. Unset too if the function ended early, and so may
  /// declare more.
  std::optional<argument> undeclared;
};

}  // namespace throng::detail
