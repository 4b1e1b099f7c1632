#include "throng/engine/rehearsal.hpp"

#include <utility>

#include "throng/engine/model_state.hpp"

namespace throng {

detail::rehearsal::rehearsal(const model_function& build, std::vector<argument> arguments) {
  model_state state{build, {.arguments = std::move(arguments)}, true};
  try {
    state.home.act([&] { build(state.face); });
    const argument* unknown = state.parameters.undeclared(state.parameters.description());
    if (unknown != nullptr) undeclared = *unknown;
  } catch (const input_error& error) {
    refusal = error.what();
  } catch (const nothing_to_read&) {  // NOLINT(bugprone-empty-catch)
  }
  declared = state.parameters.description();
}

// A model that cannot do without an argument has still declared that parameter.
model_description describe(const model_function& build) {
  return detail::rehearsal{build, {}}.declared;
}

}  // namespace throng
