#include "throng/cli/request/blame.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "throng/cli/request/command_line.hpp"
#include "throng/cli/request/flags.hpp"
#include "throng/cli/request/objector.hpp"
#include "throng/cli/system/text.hpp"
#include "throng/engine/arguments.hpp"
#include "throng/support/spelling.hpp"

namespace throng::cli {
namespace {

std::vector<std::string> known_names(const model_description& model) {
  std::vector<std::string> names;
  for (const auto& parameter : model.parameters) names.push_back(parameter.name);
  for (const flag& row : flags()) names.emplace_back(row.name);
  for (const flag& row : launch_flags()) names.emplace_back(row.name);
  return names;
}

/// Errors quote a value, or start with it if it is a path.
bool is_about(std::string_view error, const std::string& value) {
  return error.starts_with(value + ':') || error.find('\'' + value + '\'') != error.npos;
}

/// The argument that an error quotes or starts with, or null if that is none or several.
const argument* blamed_by(std::string_view error, std::span<const argument> given) {
  std::vector<const argument*> suspects;
  for (const argument& each : given) {
    if (last_named(given, each.name) != &each) continue;
    if (error.starts_with(each.origin + ':') || error.starts_with(each.origin + ' ')) return &each;
    if (is_about(error, each.value)) suspects.push_back(&each);
  }
  return suspects.size() == 1 ? suspects[0] : nullptr;
}

bool is_switch(const std::string& name, const model_description& declared) {
  if (const flag* row = find_flag(name)) return row->placeholder.empty();
  const parameter_description* parameter = detail::parameter_named(declared, name);
  return parameter != nullptr && parameter->placeholder.empty();
}

std::string hint_for_flag(const std::string& name, const model_description& declared) {
  if (name == "vary" || name == "design" || name == "replicates") return "; it belongs to 'sweep'";
  if (name.starts_with("no-") && is_switch(name.substr(3), declared)) {
    return fmt::format("; did you mean '--{}=false'?", name.substr(3));
  }
  return detail::suggestion(name, known_names(declared), "--");
}

}  // namespace

std::string explain(const unknown_parameter& error, const request& asked) {
  const auto given = std::ranges::find(asked.options.arguments, error.name, &argument::name);
  if (given == asked.options.arguments.end()) return error.what();
  if (is_typed(*given)) {
    return fmt::format("{}: unknown flag{}", given->origin,
                       hint_for_flag(given->name, error.declared));
  }
  std::vector<std::string> names = known_names(error.declared);
  std::erase_if(names, [](const std::string& name) {
    const flag* row = find_flag(name);
    return row != nullptr && row->set == nullptr;
  });
  if (given->name.find('_') != std::string::npos) {
    std::ranges::transform(names, names.begin(), with_underscores);
  }
  return fmt::format("{}: unknown key{}", given->origin, detail::suggestion(given->name, names));
}

std::string explain(const input_error& error, const request& asked) {
  const std::string_view text = error.what();
  const argument* blamed = blamed_by(text, asked.given);
  if (blamed == nullptr || is_typed(*blamed) || text.starts_with(blamed->origin))
    return error.what();
  return fmt::format("{}: {}", blamed->origin, text);
}

void require_good_values(const detail::rehearsal& trial, std::span<const argument> given,
                         std::span<const argument> unchecked_files) {
  if (!trial.refusal) return;
  const std::string& cause = *trial.refusal;
  const argument* blamed = blamed_by(cause, given);
  if (blamed == nullptr) return;
  if (cause.starts_with(blamed->value + ':') &&
      last_named(unchecked_files, blamed->name) != nullptr)
    return;
  throw input_error(cause.starts_with(blamed->origin) ? cause : blamed->origin + ": " + cause);
}

}  // namespace throng::cli
