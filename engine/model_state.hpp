#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "throng/engine/model.hpp"
#include "throng/spaces/space.hpp"

namespace throng::detail {

/// All that one call of a model function has made.
struct model_state {
  model_state(const model_function& function, settings options, bool is_hollow)
      : build(function),
        hollow(is_hollow),
        parameters(options.arguments),
        home(std::move(options), is_hollow) {}

  /// Throws `unknown_parameter` for an argument that the model does not declare. If the function
  /// has not returned yet, a hollow call of it shows what is still to come.
  void check_arguments();

  model_function build;
  bool hollow;
  bool building = true;
  bool arguments_checked = false;
  parameter_table parameters;
  space home;
  std::vector<std::pair<std::string, std::function<result_value()>>> results;
  std::vector<std::pair<std::string, std::function<void(const std::string&)>>> outputs;
  model face{*this};
};

}  // namespace throng::detail
