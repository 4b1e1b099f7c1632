#include "throng/cli/run.hpp"

#include <algorithm>
#include <filesystem>
#include <new>
#include <vector>

#include <fmt/format.h>

#include "throng/cli/command_line.hpp"
#include "throng/cli/console.hpp"
#include "throng/cli/help.hpp"
#include "throng/cli/run_model.hpp"
#include "throng/engine/spelling.hpp"

namespace throng::cli {
namespace {

using word_span = std::span<const std::string_view>;

enum exit_status : int { done = 0, run_failed = 1, bad_input = 2 };

constexpr std::string_view version_line = "throng " THRONG_VERSION "\n";

[[noreturn]] void reject(std::string_view kind, std::string_view word,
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
  reject("model", name, names, program + " list");
}

std::string run_or_help(std::string_view command, const named_model& model, word_span flags) {
  return std::ranges::any_of(flags, is_help) ? model_help(command, model) : run_model(model, flags);
}

/// The commands that run nothing.
std::string answer_query(const std::string& program, std::span<const named_model> models,
                         word_span words) {
  const std::vector<std::string> commands{"list", "run", "--help", "--version"};
  const std::string_view command = words[0];
  if (command != "list" && command != "--version") {
    reject("command", command, commands, program + " --help");
  }
  if (words.size() > 1) {
    throw input_error(fmt::format("unexpected '{}' after '{}'", words[1], command));
  }
  return command == "list" ? model_list(models) : std::string(version_line);
}

std::string obey(const std::string& program, const named_model& only, word_span words) {
  const std::string command = program + " [run]";
  const bool is_plain = words.empty() || (words[0].starts_with('-') && words[0] != "--version");
  if (is_plain || std::ranges::any_of(words, is_help)) return run_or_help(command, only, words);
  if (words[0] == "run") return run_model(only, words.subspan(1));
  return answer_query(program, {&only, 1}, words);
}

std::string obey(const std::string& program, std::span<const named_model> models, word_span words) {
  if (words.empty()) throw input_error(fmt::format("expected a command; see '{} --help'", program));
  if (words[0] == "run" && words.size() > 1 && !words[1].starts_with('-')) {
    const named_model& model = find_model(program, models, words[1]);
    return run_or_help(fmt::format("{} run {}", program, model.name), model, words.subspan(2));
  }
  if (std::ranges::any_of(words, is_help)) return program_help(program, models);
  if (words[0] == "run") {
    throw input_error(fmt::format("expected a model after 'run'; see '{} list'", program));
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
    const std::vector<std::string_view> words(argv + std::min(argc, 1), argv + argc);
    print_output(obey(program, models, words));
    return done;
  } catch (const input_error& error) {
    print_error(program, error.what());
    return bad_input;
  } catch (const std::bad_alloc&) {
    print_error(program, "memory ran out; the model is too large for this machine");
    return bad_input;
  } catch (const std::exception& error) {
    print_error(program, error.what());
    return run_failed;
  } catch (...) {
    print_error(program, "the model threw something that is not a std::exception");
    return run_failed;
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
