#include "throng/cli/request.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "throng/cli/command_line.hpp"
#include "throng/cli/config_file.hpp"
#include "throng/cli/flags.hpp"
#include "throng/cli/text.hpp"
#include "throng/cli/values.hpp"
#include "throng/engine/spelling.hpp"

namespace throng::cli {
namespace {

std::vector<std::string> known_names(const model_description& model) {
  std::vector<std::string> names;
  for (const auto& parameter : model.parameters) names.push_back(parameter.name);
  for (const flag& row : flags()) names.emplace_back(row.name);
  return names;
}

void assign(request& asked, const argument& given) {
  const flag* row = find_flag(given.name);
  if (row == nullptr) {
    asked.options.arguments.push_back(given);
  } else if (row->set == nullptr) {
    throw input_error(fmt::format("{}: only for the command line", given.origin));
  } else {
    row->set(asked, given);
  }
}

}  // namespace

request read_request(std::span<const std::string_view> words) {
  const std::vector<argument> typed = read_flags(words);
  request asked;
  for (const argument& given : typed) {
    if (given.name != "config") continue;
    for (const argument& key : read_config_file(to_name(given))) {
      assign(asked, key);
    }
  }
  for (const argument& given : typed) {
    if (given.name != "config") assign(asked, given);
  }
  return asked;
}

std::string explain(const unknown_parameter& error, const request& asked) {
  const auto given = std::ranges::find(asked.options.arguments, error.name, &argument::name);
  if (given == asked.options.arguments.end()) return error.what();
  std::vector<std::string> names = known_names(error.declared);
  if (given->origin == "--" + given->name) {
    return fmt::format("{}: unknown flag{}", given->origin,
                       detail::suggestion(given->name, names, "--"));
  }
  std::erase_if(names, [](const std::string& name) {
    const flag* row = find_flag(name);
    return row != nullptr && row->set == nullptr;
  });
  if (given->name.find('_') != std::string::npos) {
    std::ranges::transform(names, names.begin(), with_underscores);
  }
  return fmt::format("{}: unknown key{}", given->origin, detail::suggestion(given->name, names));
}

void check_parameter_names(const model_description& model) {
  for (const auto& parameter : model.parameters) {
    if (find_flag(parameter.name) == nullptr) continue;
    throw input_error(fmt::format(
        "the model's parameter '{0}' has the name of the runner's flag --{0}; rename the parameter",
        parameter.name));
  }
}

}  // namespace throng::cli
