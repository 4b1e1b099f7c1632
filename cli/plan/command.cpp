#include "throng/cli/plan/command.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>
#include <unistd.h>

#include "throng/cli/command_line.hpp"
#include "throng/cli/console.hpp"
#include "throng/cli/plan/plan_text.hpp"
#include "throng/cli/text.hpp"
#include "throng/engine/spelling.hpp"
#include "throng/io/file.hpp"

namespace throng::cli::planning {
namespace {

namespace fs = std::filesystem;

std::string plan_help(const std::string& program, bool names_models) {
  std::vector<labelled_line> lines;
  for (const plan_flag& row : plan_flags()) {
    lines.push_back({fmt::format("--{} {}", row.name, row.placeholder), std::string(row.help)});
  }
  lines.push_back({"--overwrite", "let those three replace files"});
  lines.push_back({"--json", "print one JSON object in place of the summary"});
  return fmt::format(
      "Usage: {} plan {}[flags]\n\nPredicts the memory and time of a run from small samples, and "
      "finds where it is cheapest or fastest.\nThe flags and parameters of 'run' describe the run."
      "\n\nFlags:\n{}",
      program, names_models ? "[MODEL] " : "", in_columns(lines));
}

/// Ahead of sampling, so that a slip costs no time.
void check_files_to_write(const plan_request& asked) {
  std::vector<fs::path> in_use;
  for (const auto& input : {asked.catalog, asked.runs}) {
    if (input) in_use.push_back(fs::weakly_canonical(fs::absolute(*input)));
  }
  for (const auto& name : {asked.config_file, asked.table_file, asked.picture_file}) {
    if (!name) continue;
    const auto refuse = [&](bool applies, std::string_view cause) {
      if (applies) throw input_error(fmt::format("{}: {}", *name, cause));
    };
    const fs::path path = fs::weakly_canonical(fs::absolute(*name));
    refuse(std::ranges::count(in_use, path) != 0, "the plan already reads or writes this file");
    refuse(fs::is_directory(path), "this is a folder; name a file");
    refuse(fs::is_regular_file(path) && !asked.run.overwrite,
           "the file exists; --overwrite replaces it");
    refuse(::access((fs::exists(*name) ? fs::path(*name) : path.parent_path()).c_str(), W_OK) != 0,
           "cannot write there");
    in_use.push_back(path);
  }
}

/// Where no sample will show a parameter to be unknown.
void check_parameters(const request& run, const model_description& model) {
  for (const argument& given : run.options.arguments) {
    const auto is_it = [&](const auto& known) { return detail::same_name(known.name, given.name); };
    if (std::ranges::none_of(model.parameters, is_it)) reject_unknown(given, run, model);
  }
}

void save(const std::string& path, std::string_view text) {
  detail::output_file file(path);
  file.write(text);
  file.close();
}

void write_files(const plan& answer, const plan_request& asked, const model_description& model) {
  if (asked.config_file && answer.shortfall.empty()) {
    save(*asked.config_file, plan_toml(answer, asked, model));
  }
  if (answer.offers.frontier.empty()) return;
  if (asked.table_file) save(*asked.table_file, plan_csv(answer));
  if (asked.picture_file) save(*asked.picture_file, plan_svg(answer));
}

plan make_plan(const plan_request& asked, const std::string& name, const std::string& model_word,
               const model_description& model) {
  const auto catalog = asked.catalog ? read_catalog(*asked.catalog) : std::vector<machine>{};
  const auto timings = asked.runs ? read_timings(*asked.runs, catalog) : std::vector<timing>{};
  plan answer{name};
  if (asked.runs) {
    check_parameters(asked.run, model);
    answer.steps = asked.run.steps ? asked.run.steps : model.default_steps;
    if (asked.graph.vertices > 0) answer.graph = asked.graph;
  } else {
    const prediction& predicted = answer.predicted.emplace(predict(model_word, model, asked));
    answer.notes = notes_on(predicted, asked);
    answer.steps = predicted.whole.steps();
    for (const size_parameter& size : predicted.scaled) {
      if (size.sampler && !answer.graph) answer.graph = size.sampler->size();
    }
  }
  if (asked.catalog) shop(answer, asked, catalog, timings);
  return answer;
}

}  // namespace
}  // namespace throng::cli::planning

namespace throng::cli {

std::string plan_command(const std::string& program, const named_model* model,
                         const std::string& model_word,
                         std::span<const std::string_view> flag_words) {
  using namespace planning;
  if (std::ranges::any_of(flag_words, is_help)) {
    return plan_help(program, model == nullptr || !model_word.empty());
  }
  const plan_request asked = read_plan_request(flag_words);
  if (model == nullptr && !asked.runs) {
    throw input_error(fmt::format(
        "expected a model after 'plan', or timings in --runs FILE; see '{} plan --help'", program));
  }
  check_files_to_write(asked);
  const model_description declared =
      model != nullptr ? describe(model->build) : model_description{};
  const plan answer = make_plan(asked, model != nullptr ? model->name : "", model_word, declared);
  write_files(answer, asked, declared);
  std::string text = asked.run.json ? plan_json(answer, asked) : plan_summary(answer, asked);
  if (answer.shortfall.empty()) return text;
  print_output(text);
  throw std::runtime_error(answer.shortfall);
}

}  // namespace throng::cli
