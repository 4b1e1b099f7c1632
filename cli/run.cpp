#include "throng/cli/run.hpp"

#include <algorithm>
#include <filesystem>
#include <vector>

#include <fmt/format.h>

#include "throng/cli/help.hpp"
#include "throng/cli/plan/command.hpp"
#include "throng/cli/request/command_line.hpp"
#include "throng/cli/session/run_model.hpp"
#include "throng/cli/sweep/sweep.hpp"
#include "throng/cli/system/console.hpp"
#include "throng/cli/system/failure.hpp"
#include "throng/spaces/links/join.hpp"
#include "throng/support/spelling.hpp"

namespace throng::cli {
namespace {

using word_span = std::span<const std::string_view>;

constexpr std::string_view version_line = "throng " THRONG_VERSION "\n";

[[noreturn]] void reject_word(std::string_view kind, std::string_view word,
                              std::span<const std::string> names, std::string_view where_listed) {
  std::string hint = detail::suggestion(word, names);
  if (hint.empty()) hint = fmt::format("; see '{}'", where_listed);
  throw input_error(fmt::format("unknown {} '{}'{}", kind, word, hint));
}

const named_model& find_model(const std::string& program, std::span<const named_model> models,
                              std::string_view name) {
  std::vector<std::string> names;
  for (const named_model& model : models) {
    if (model.name == name) return model;
    names.push_back(model.name);
  }
  reject_word("model", name, names, program + " list");
}

/// A command that takes a model and its flags.
struct model_command {
  std::string_view word;
  std::string (*obey)(const invocation&, const named_model&, word_span flags);
  std::string (*help)(std::string_view typed, const named_model&);
  /// For a command that can do without a model.
  std::string (*obey_alone)(const invocation&, word_span flags) = nullptr;
  std::string (*help_alone)(std::string_view typed) = nullptr;

  /// `typed` is all that comes before the flags.
  std::string obey_or_help(const invocation& call, std::string_view typed, const named_model& model,
                           word_span flags) const {
    return std::ranges::any_of(flags, is_help) ? help(typed, model) : obey(call, model, flags);
  }
};

constexpr model_command model_commands[] = {
    {"run", run_model, model_help},
    {"sweep", run_sweep, sweep_help},
    {"plan", plan_model, plan_help, plan_without_model, plan_help_without_model}};

const model_command* command_named(std::string_view word) {
  const auto* found = std::ranges::find(model_commands, word, &model_command::word);
  return found != std::end(model_commands) ? found : nullptr;
}

std::string make_credentials(word_span words) {
  if (words.size() != 2 || words[1].empty() || words[1].starts_with('-')) {
    throw input_error("expected one folder after 'credentials'");
  }
  credentials::make().save(std::string(words[1]));
  return fmt::format("Copy {} to every host of the job, and keep it private.\n", words[1]);
}

/// The commands that run nothing.
std::string answer_query(const std::string& program, std::span<const named_model> models,
                         word_span words) {
  const std::vector<std::string> commands{"list",        "run",    "sweep",    "plan",
                                          "credentials", "--help", "--version"};
  const std::string_view command = words[0];
  if (command == "credentials") return make_credentials(words);
  if (command != "list" && command != "--version") {
    reject_word("command", command, commands, program + " --help");
  }
  if (words.size() > 1) {
    throw input_error(fmt::format("unexpected '{}' after '{}'", words[1], command));
  }
  return command == "list" ? model_list(models) : std::string(version_line);
}

std::string obey(const invocation& call, const named_model& only) {
  const word_span words = call.words;
  if (const model_command* command = words.empty() ? nullptr : command_named(words[0])) {
    return command->obey_or_help(call, fmt::format("{} {}", call.program, words[0]), only,
                                 words.subspan(1));
  }
  const bool is_plain = words.empty() || (words[0].starts_with('-') && words[0] != "--version");
  if (is_plain || std::ranges::any_of(words, is_help)) {
    return command_named("run")->obey_or_help(call, call.program + " [run]", only, words);
  }
  return answer_query(call.program, {&only, 1}, words);
}

std::string obey(const invocation& call, std::span<const named_model> models) {
  const std::string& program = call.program;
  const word_span words = call.words;
  if (words.empty()) throw input_error(fmt::format("expected a command; see '{} --help'", program));
  const model_command* command = command_named(words[0]);
  if (command != nullptr && words.size() > 1 && !words[1].starts_with('-')) {
    const named_model& model = find_model(program, models, words[1]);
    return command->obey_or_help(call, fmt::format("{} {} {}", program, words[0], model.name),
                                 model, words.subspan(2));
  }
  if (command != nullptr && command->obey_alone != nullptr) {
    return std::ranges::any_of(words, is_help)
               ? command->help_alone(fmt::format("{} {}", program, words[0]))
               : command->obey_alone(call, words.subspan(1));
  }
  if (std::ranges::any_of(words, is_help)) return program_help(program, models);
  if (command != nullptr) {
    throw input_error(fmt::format("expected a model after '{}'; see '{} list'", words[0], program));
  }
  if (std::ranges::find(models, words[0], &named_model::name) != models.end()) {
    throw input_error(fmt::format("unknown command '{0}'; did you mean 'run {0}'?", words[0]));
  }
  return answer_query(program, models, words);
}

std::string program_name(int argc, const char* const* argv) {
  return argc > 0 ? std::filesystem::path(argv[0]).stem().string() : "throng";
}

/// Prints what the command comes to, or else why it failed.
exit_status execute(const auto& models, int argc, const char* const* argv) {
  const std::string program = program_name(argc, argv);
  try {
    const invocation call{.program = program,
                          .path = argc > 0 ? argv[0] : "",
                          .words = {argv + std::min(argc, 1), argv + argc}};
    print_output(obey(call, models));
    return done;
  } catch (const reported_failure& reported) {
    return reported.status;
  } catch (...) {
    const failure fault = current_failure();
    print_error(program, fault.cause);
    return fault.status;
  }
}

}  // namespace
}  // namespace throng::cli

namespace throng {

int run(const model_function& build, int argc, const char* const* argv) {
  return cli::execute(named_model{cli::program_name(argc, argv), "", build}, argc, argv);
}

int run(std::span<const named_model> models, int argc, const char* const* argv) {
  return cli::execute(models, argc, argv);
}

}  // namespace throng
