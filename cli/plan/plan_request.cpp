#include "throng/cli/plan/plan_request.hpp"

#include <algorithm>

#include "throng/cli/request/blame.hpp"
#include "throng/cli/request/objector.hpp"

namespace throng::cli::planning {
namespace {

void check_together(const plan_request& asked, std::span<const argument> given) {
  const objector refuse(given);
  refuse({"runs", "cheapest", "fastest", "budget", "deadline", "max-machines", "link-delay",
          "link-gbits", "memory-taken", "write-table", "write-picture"},
         !asked.catalog, "needs --catalog FILE, which has the machines and their prices");
  refuse({"worker-memory", "graph-edges", "graph-vertices"}, !asked.runs,
         "needs --runs FILE; otherwise the samples tell");
  refuse({"graph-vertices"}, asked.graph.edges == 0, "needs --graph-edges N");
  refuse({"memory-taken"}, asked.runs && !asked.worker_bytes && asked.graph.edges == 0,
         "timings do not tell what memory the job needs; give --worker-memory SIZE");
  refuse({"scale", "sample-seconds", "sample-memory", "sample-share", "max-machines", "link-delay",
          "link-gbits"},
         asked.runs.has_value(), "cannot go with --runs, whose timings take the place of samples");
  refuse({"spaces"}, asked.catalog.has_value(),
         "cannot go with --catalog, from which the plan chooses; see --max-machines");
  refuse({"resume"}, true, "a plan is for a run from its start");
}

}  // namespace

plan_request read_plan_request(std::span<const std::string_view> words) {
  plan_request asked;
  auto [given, others] = apply_own_flags(plan_flags(), words, asked);
  const objector refuse(others);
  refuse({"view", "paused", "view-port"}, true, "the viewer shows a run, not a plan");
  asked.run = request_of(others);

  // A parameter may have the name of one of our flags if a configuration file sets it.
  std::ranges::copy_if(asked.run.given, std::back_inserter(given), [](const argument& each) {
    return each.name == "spaces" || each.name == "resume";
  });
  check_together(asked, given);
  return asked;
}

void reject_unknown(const argument& given, const request& run, model_description model) {
  for (const auto& row : plan_flags()) {
    model.parameters.emplace_back().name = row.name;
  }
  throw input_error(explain(unknown_parameter("", given.name, std::move(model)), run));
}

}  // namespace throng::cli::planning
