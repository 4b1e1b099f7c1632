#include "throng/cli/plan/command.hpp"

#include <fmt/format.h>

#include "throng/cli/plan/plan_files.hpp"
#include "throng/cli/plan/plan_text.hpp"
#include "throng/cli/request/blame.hpp"
#include "throng/cli/system/console.hpp"

namespace throng::cli::planning {
namespace {

struct planned_model {
  std::string name;
  /// What follows `run`: nothing in a program with one model.
  std::string word;
  model_description declared;
  /// Empty if no model was named.
  model_function build;
};

/// Where no sample will show an argument to be bad. The run's files may lie on other machines.
void check_arguments(const request& run, const planned_model& model) {
  const std::vector<argument>& arguments = run.options.arguments;
  for (const argument& given : arguments) {
    if (detail::parameter_named(model.declared, given.name) == nullptr)
      reject_unknown(given, run, model.declared);
  }
  if (!arguments.empty()) require_good_values({model.build, arguments}, arguments, arguments);
}

plan make_plan(const plan_request& asked, const planned_model& model) {
  const auto catalog = asked.catalog ? read_catalog(*asked.catalog) : std::vector<machine>{};
  const auto timings = asked.runs ? read_timings(*asked.runs, catalog) : std::vector<timing>{};
  plan answer{model.name};
  if (asked.runs) {
    check_arguments(asked.run, model);
    answer.steps = asked.run.steps ? asked.run.steps : model.declared.default_steps;
    if (asked.graph.vertices > 0) answer.graph = asked.graph;
  } else {
    const prediction& predicted =
        answer.predicted.emplace(predict(model.word, model.declared, asked));
    answer.notes = notes_on(predicted, asked);
    answer.steps = predicted.whole.steps();
    for (const size_parameter& size : predicted.scaled) {
      if (size.sampler && !answer.graph) answer.graph = size.sampler->size();
    }
  }
  if (asked.catalog) shop(answer, asked, catalog, timings);
  return answer;
}

std::string obey(const plan_request& asked, const planned_model& model) {
  check_files_to_write(asked);
  const plan answer = make_plan(asked, model);
  write_files(answer, asked, model.declared);
  std::string text = asked.run.json ? plan_json(answer, asked) : plan_summary(answer, asked);
  if (answer.shortfall.empty()) return text;
  print_output(text);
  throw std::runtime_error(answer.shortfall);
}

}  // namespace
}  // namespace throng::cli::planning

namespace throng::cli {

std::string plan_model(const invocation& call, const named_model& model,
                       std::span<const std::string_view> flag_words) {
  const bool is_named = call.words.size() > flag_words.size() + 1;
  return planning::obey(
      planning::read_plan_request(flag_words),
      {model.name, is_named ? model.name : "", describe(model.build), model.build});
}

std::string plan_without_model(const invocation& call,
                               std::span<const std::string_view> flag_words) {
  const planning::plan_request asked = planning::read_plan_request(flag_words);
  if (!asked.runs) {
    throw input_error(fmt::format(
        "expected a model after 'plan', or timings in --runs FILE; see '{} plan --help'",
        call.program));
  }
  return planning::obey(asked, {});
}

}  // namespace throng::cli
