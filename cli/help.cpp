#include "throng/cli/help.hpp"

#include <vector>

#include <fmt/format.h>

#include "throng/cli/plan/plan_request.hpp"
#include "throng/cli/request/checks.hpp"
#include "throng/cli/request/flags.hpp"
#include "throng/cli/sweep/flags.hpp"
#include "throng/cli/system/text.hpp"

namespace throng::cli {
namespace {

labelled_line flag_line(std::string_view name, std::string_view placeholder, std::string_view help,
                        std::string_view default_value) {
  const bool is_switch = placeholder.empty();
  labelled_line line{fmt::format("--{}{}{}", name, is_switch ? "" : " ", placeholder),
                     std::string(help)};
  const bool goes_unsaid = default_value.empty() || (is_switch && default_value == "false");
  if (!goes_unsaid) line.text += fmt::format(" (default: {})", default_value);
  return line;
}

std::vector<labelled_line> lines_of(std::span<const flag> rows, clock_kind clock) {
  request defaults;
  defaults.options.clock = clock;
  std::vector<labelled_line> lines;
  for (const flag& row : rows) {
    const std::string fallback = row.get != nullptr ? to_text(row.get(defaults), "") : "";
    lines.push_back(flag_line(row.name, row.placeholder, row.help, fallback));
  }
  return lines;
}

template <class Request>
std::vector<labelled_line> lines_of(std::span<const own_flag<Request>> rows) {
  std::vector<labelled_line> lines;
  for (const auto& row : rows) lines.push_back(flag_line(row.name, row.placeholder, row.help, ""));
  return lines;
}

std::string section(std::string_view title, std::span<const labelled_line> lines) {
  return fmt::format("\n{}:\n{}", title, in_columns(lines));
}

std::string flag_sections(std::span<const flag> rows, clock_kind clock) {
  return section("Flags", lines_of(rows, clock)) +
         section("Flags for several spaces", lines_of(launch_flags(), clock));
}

std::string plan_section() {
  std::vector<labelled_line> lines = lines_of(planning::plan_flags());
  lines.push_back({"--overwrite", "let those three replace files"});
  lines.push_back({"--json", std::string(find_flag("json")->help)});
  return section("Flags", lines) +
         "\nA plan predicts the memory and time of a run from small samples, and finds where it is "
         "cheapest or fastest.\nThe flags and parameters of 'run' describe the run.\n";
}

std::string parameters_section(const model_description& model) {
  std::vector<labelled_line> lines;
  for (const auto& [name, placeholder, default_value, help] : model.parameters) {
    lines.push_back(flag_line(name, placeholder, help, default_value));
  }
  lines.push_back(
      flag_line("steps", "N", "steps to run",
                model.default_steps ? fmt::to_string(*model.default_steps) : "until all is quiet"));
  return section("Parameters", lines);
}

std::string top_of_page(std::string_view command, const named_model& model) {
  const model_description declared = describe(model.build);
  check_parameter_names(declared);
  std::string page = fmt::format("Usage: {} [flags]\n", command);
  if (!model.summary.empty()) page += fmt::format("\n{}\n", model.summary);
  return page + parameters_section(declared);
}

}  // namespace

std::string model_list(std::span<const named_model> models, std::string_view indent) {
  std::vector<labelled_line> lines;
  for (const named_model& model : models) lines.push_back({model.name, model.summary});
  return in_columns(lines, indent);
}

std::string program_help(std::string_view program, std::span<const named_model> models) {
  const labelled_line commands[] = {
      {fmt::format("{} list", program), "the models, a line each"},
      {fmt::format("{} run MODEL [flags]", program), "one run"},
      {fmt::format("{} run MODEL --help", program), "that model's parameters"},
      {fmt::format("{} sweep MODEL [flags]", program), "many runs; --help shows its flags"},
      {fmt::format("{} plan [MODEL] [flags]", program),
       "what a run will need, and where it is cheapest"},
      {fmt::format("{} credentials DIR", program), "make credentials for a job started by hand"},
      {fmt::format("{} --version", program), "the version of Throng"},
  };
  return fmt::format("Usage:\n{}\nModels:\n{}{}", in_columns(commands), model_list(models, "  "),
                     flag_sections(flags(), clock_kind::steps));
}

std::string model_help(std::string_view command, const named_model& model) {
  // The model's steps stand among its parameters.
  std::vector<flag> rows(flags().begin(), flags().end());
  std::erase_if(rows, [](const flag& row) { return row.name == "steps"; });
  return top_of_page(command, model) + flag_sections(rows, model.clock);
}

std::string sweep_help(std::string_view command, const named_model& model) {
  return top_of_page(command, model) + section("Flags", lines_of(sweep::sweep_flags())) +
         "\nThe flags of run apply too, but for --checkpoint, --resume and those for several "
         "spaces.\n"
         "--hosts shares out the runs, and --out DIR, which is needed, gets runs.csv.\n";
}

std::string plan_help(std::string_view command, const named_model& model) {
  return top_of_page(command, model) + plan_section();
}

std::string plan_help_without_model(std::string_view command) {
  return fmt::format("Usage: {} [MODEL] [flags]\n{}", command, plan_section());
}

}  // namespace throng::cli
