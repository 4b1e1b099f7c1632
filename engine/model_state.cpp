#include "throng/engine/model_state.hpp"

#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "throng/support/spelling.hpp"

namespace throng::detail {

void model_state::require_building() const {
  if (!building) throw std::logic_error("a model is built by its function, and not later");
}

void model_state::check_arguments() {
  if (hollow || (building && std::exchange(arguments_checked, true))) return;
  model_description declared = parameters.description();
  if (building && parameters.undeclared(declared) != nullptr) {
    model_state rehearsal{build, home.options(), true};
    try {
      rehearsal.home.act([&] { build(rehearsal.face); });
    } catch (const nothing_to_read&) {
      return;  // What it declares further on shows when the real call has returned.
    }
    declared = rehearsal.parameters.description();
  }
  const argument* unknown = parameters.undeclared(declared);
  if (unknown == nullptr) return;
  std::vector<std::string> names;
  names.reserve(declared.parameters.size());
  for (const auto& parameter : declared.parameters) names.push_back(parameter.name);
  throw unknown_parameter(fmt::format("the model has no parameter '{}'{}", unknown->name,
                                      suggestion(unknown->name, names)),
                          unknown->name, declared);
}

}  // namespace throng::detail
