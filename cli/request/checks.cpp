#include "throng/cli/request/checks.hpp"

#include <utility>

#include <fmt/format.h>

#include "throng/cli/request/flags.hpp"
#include "throng/cli/request/objector.hpp"

namespace throng::cli {

void check_parameter_names(const model_description& model) {
  for (const auto& parameter : model.parameters) {
    if (find_flag(parameter.name) == nullptr) continue;
    throw input_error(fmt::format(
        "the model's parameter '{0}' has the name of the runner's flag --{0}; rename the parameter",
        parameter.name));
  }
}

request fitted_to(const named_model& model, request asked) {
  asked = with_clock_of(model, std::move(asked));
  const objector refuse(asked.given);
  refuse({"checkpoint", "resume"}, asked.options.clock == clock_kind::real, checkpoints_need_steps);
  const auto refuse_typed = objector::to_typed(asked.given);
  refuse_typed({"checkpoint-every", "max-rollbacks"}, !asked.checkpoint, "needs --checkpoint DIR");
  return asked;
}

void check_records(const request& in_force, const simulation& run) {
  const auto refuse = objector::to_typed(in_force.given);
  const auto require = [&](std::string_view flag, const auto& names, std::string_view lack) {
    refuse({flag}, names.empty(), fmt::format("this model has no {}", lack));
    refuse({flag}, !in_force.out, "needs --out DIR");
  };
  const std::vector<std::uint64_t>& listed = in_force.records.snapshot_at;
  require("record-every", run.observation_names(), "observations");
  require("snapshot-every", run.table_names(), "Places or Agents");
  if (!listed.empty()) require("snapshot-at", run.table_names(), "Places or Agents");
  require("frame-every", run.frame_names(), "frames");
  for (const std::uint64_t step : listed) {
    const std::uint64_t last = in_force.steps.value_or(step);
    refuse({"snapshot-at"}, step > last,
           fmt::format("step {} comes after the last, {}", step, last));
  }
}

}  // namespace throng::cli
