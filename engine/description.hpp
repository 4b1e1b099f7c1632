#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "throng/support/errors.hpp"

namespace throng {

struct parameter_description {
  std::string name;
  /// What a value looks like: `N`, `X`, `TEXT`, `WxH`; empty for a switch.
  std::string placeholder;
  /// Empty if the parameter is optional and has no default.
  std::string default_value;
  std::string help;
};

/// What a model declares about itself.
struct model_description {
  std::vector<parameter_description> parameters;
  /// Unset, the model runs until it is quiet.
  std::optional<std::uint64_t> default_steps;
};

/// An argument names a parameter that the model does not declare.
class unknown_parameter : public input_error {
public:
  unknown_parameter(const std::string& text, std::string argument_name, model_description model)
      : input_error(text), name(std::move(argument_name)), declared(std::move(model)) {}

  std::string name;
  model_description declared;
};

}  // namespace throng
