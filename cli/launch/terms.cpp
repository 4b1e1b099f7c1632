#include "throng/cli/launch/terms.hpp"

#include <filesystem>
#include <map>

#include <fmt/format.h>

#include "throng/cli/command_line.hpp"
#include "throng/cli/flags.hpp"
#include "throng/cli/launch/fingerprints.hpp"
#include "throng/cli/text.hpp"

namespace throng::cli {
namespace {

constexpr std::string_view not_given = "not given";

/// Only the model knows which texts are paths, so any that names a file is taken for one.
std::string contents_named_by(const std::string& text) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(text, ignored) ? file_hash(text) : "no such file";
}

}  // namespace

decltype(job::terms) terms_of(const named_model& model, const request& asked) {
  decltype(job::terms) terms{{"model", model.name}, {"build id", build_id()}};
  for (const flag& row : flags()) {
    if (row.scope != flag_scope::job) continue;
    terms.emplace_back(fmt::format("--{}", row.name), to_text(row.get(asked), not_given));
  }

  // A default that is spelt out differs from one that is not, since a model can tell them apart.
  const std::vector<argument>& arguments = asked.options.arguments;
  std::map<std::string, std::string> values, texts;
  for (const parameter_description& parameter : describe(model.build).parameters) {
    const std::string name = with_dashes(parameter.name);
    const argument* given = last_named(arguments, name);
    values[name] = not_given;
    if (parameter.placeholder != "TEXT") continue;
    texts[name] = given != nullptr ? given->value : parameter.default_value;
  }
  for (const argument& given : arguments) {
    values[with_dashes(given.name)] = given.value.empty() ? "true" : given.value;
  }
  for (const auto& [name, value] : values) terms.emplace_back("--" + name, value);
  for (const auto& [name, text] : texts) {
    terms.emplace_back(fmt::format("hash of the file in --{}", name), contents_named_by(text));
  }
  return terms;
}

}  // namespace throng::cli
