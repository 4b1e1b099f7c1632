#include "throng/engine/rehearsal.hpp"

#include <algorithm>
#include <utility>

#include "throng/engine/model_state.hpp"
#include "throng/engine/spelling.hpp"

namespace throng {

detail::rehearsal::rehearsal(const model_function& build, std::vector<argument> arguments) {
  model_state state{build, {.arguments = std::move(arguments)}, true};
  try {
    state.home.act([&] { build(state.face); });
    is_complete = true;
  } catch (const input_error& error) {
    refusal = error.what();
  } catch (const nothing_to_read&) {  // NOLINT(bugprone-empty-catch)
  }
  declared = state.parameters.description();
}

const argument* detail::rehearsal::undeclared(std::span<const argument> arguments) const {
  for (const argument& given : arguments) {
    const auto is_named = [&](const auto& each) { return same_name(each.name, given.name); };
    if (is_complete && std::ranges::none_of(declared.parameters, is_named)) return &given;
  }
  return nullptr;
}

// A model that cannot do without an argument has still declared that parameter.
model_description describe(const model_function& build) {
  return detail::rehearsal{build, {}}.declared;
}

}  // namespace throng
