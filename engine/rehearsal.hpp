#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "throng/engine/simulation.hpp"

namespace throng::detail {

/// What a model function makes of arguments when it is called with spawning switched off.
struct rehearsal {
  rehearsal(const model_function& build, std::vector<argument> arguments);

  /// One that the model is sure not to declare, or null.
  const argument* undeclared(std::span<const argument> arguments) const;

  model_description declared;
  /// The text of the `input_error` that ended it.
  std::optional<std::string> refusal;
  /// If not, the function may declare more parameters.
  bool is_complete = false;
};

}  // namespace throng::detail
