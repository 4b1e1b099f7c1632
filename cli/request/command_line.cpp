#include "throng/cli/request/command_line.hpp"

#include <fmt/format.h>

#include "throng/cli/request/flags.hpp"
#include "throng/cli/system/text.hpp"
#include "throng/engine/arguments.hpp"
#include "throng/support/errors.hpp"

namespace throng::cli {
namespace {

/// Only two dashes start a flag, so a negative number is a value.
bool is_value(std::string_view word) { return !word.starts_with("--"); }

argument named_by(std::string_view word) {
  const std::string origin(word.substr(0, word.find('=')));
  if (is_value(word) || origin == "--") {
    throw input_error(fmt::format(
        "unexpected '{}'; flags read --name VALUE, and switches --name or --name=false", word));
  }
  return {.name = origin.substr(2), .value = "", .origin = origin};
}

/// The same call, made to go on from the checkpoints in `folder`, as one line for a shell.
std::string command_to_resume(const invocation& call, const std::string& folder) {
  std::string command = printable_shell_word(call.path);
  bool is_dropped = false;
  for (const std::string_view word : call.words) {
    // Were --overwrite kept, it would apply to whatever has taken the folders since.
    const std::string_view flag = word.substr(0, word.find('='));
    if (!is_value(word)) is_dropped = flag == "--resume" || flag == "--overwrite";
    if (!is_dropped) command += ' ' + printable_shell_word(word);
  }
  return command + (is_value(folder) ? " --resume " : " --resume=") + printable_shell_word(folder);
}

}  // namespace

bool is_help(std::string_view word) {
  return word == "-h" || word.substr(0, word.find('=')) == "--help";
}

std::vector<argument> read_flags(std::span<const std::string_view> words) {
  std::vector<argument> typed;
  for (auto next = words.begin(); next != words.end();) {
    const std::string_view word = *next++;
    argument& given = typed.emplace_back(named_by(word));
    const flag* row = find_flag(given.name);
    if (const auto equals = word.find('='); equals != std::string_view::npos) {
      given.value = word.substr(equals + 1);
    } else if (row != nullptr && row->is_switch()) {
      given.value = "true";
    } else if (next != words.end() && is_value(*next)) {
      given.value = *next++;
      // Only the model knows which of its parameters take lists.
      while (row == nullptr && next != words.end() && is_value(*next)) {
        (given.value += detail::list_separator) += *next++;
      }
    } else if (row != nullptr) {
      throw input_error(fmt::format("{0} needs a value: {0} {1}", word, row->placeholder));
    }
  }
  return typed;
}

void require_one_value(const argument& typed) {
  const std::vector<std::string> values = detail::list_items(typed.value);
  if (values.size() < 2) return;
  throw input_error(fmt::format("unexpected '{}' after {} {}", values[1], typed.origin, values[0]));
}

std::string how_to_go_on(const invocation& call, const request& asked) {
  if (!asked.checkpoint) return "";
  const bool is_one_of_many = asked.where.job_dir || asked.where.coordinator;
  return fmt::format("; to go on, {}: {}", is_one_of_many ? "start this space as" : "run",
                     command_to_resume(call, *asked.checkpoint));
}

}  // namespace throng::cli
