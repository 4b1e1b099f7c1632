#include "throng/engine/arguments.hpp"
#include "throng/engine/rehearsal.hpp"
#include "throng/engine/simulation_parts.hpp"
#include "throng/spaces/checkpoints/archivist.hpp"

namespace throng {

settings simulation::parts::comparable(settings options, const model_function& build) {
  if (options.resume.empty() || options.arguments.empty()) return options;
  try {
    const detail::rehearsal trial(build, options.arguments);
    options.arguments = detail::in_usual_spelling(options.arguments, trial.declared);
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
    // The model may need the saved arguments too. If not, it will throw again.
  }
  return options;
}

detail::script_state simulation::parts::script() const {
  detail::script_state state{
      memories, detail::in_usual_spelling(home.options().arguments, parameters.description()), {}};
  for (const parameter_description& declared : parameters.description().parameters) {
    if (parameters.given(declared.name) != nullptr) continue;
    state.defaults.push_back({declared.name, declared.default_value});
  }
  return state;
}

void simulation::parts::resume() { home.archive().resume(script()); }

void simulation::write_checkpoint(const std::string& folder,
                                  const checkpoint_options& options) const {
  const std::exception_ptr refusal = parts_->jointly(
      [&] { return parts_->home.archive().write(folder, options, parts_->script()); });
  if (refusal) std::rethrow_exception(refusal);
}

bool simulation::is_another_runs(const std::string& checkpoint_folder) const {
  return parts_->home.archive().is_another_runs(checkpoint_folder);
}

}  // namespace throng
