#include "throng/cli/launch/terms.hpp"

#include <map>

#include <fmt/format.h>

#include "throng/cli/request/fingerprints.hpp"
#include "throng/cli/request/flags.hpp"
#include "throng/cli/system/build_id.hpp"
#include "throng/cli/system/text.hpp"
#include "throng/engine/arguments.hpp"

namespace throng::cli {
namespace {

constexpr std::string_view not_given = "not given";

}  // namespace

decltype(job::terms) terms_of(const named_model& model, const request& asked) {
  decltype(job::terms) terms{{"model", model.name}, {"build id", build_id()}};
  for (const flag& row : flags()) {
    if (row.scope != flag_scope::job) continue;
    terms.emplace_back(fmt::format("--{}", row.name), to_text(row.get(asked), not_given));
  }

  // Only space 0 looks at these two folders.
  terms.emplace_back("--checkpoint", asked.checkpoint ? "given" : not_given);
  terms.emplace_back("--resume", asked.options.resume.empty() ? not_given : "given");
  terms.emplace_back("--view", !asked.view    ? not_given
                               : asked.paused ? "given, with --paused"
                                              : "given");
  terms.emplace_back("--checkpoint-every", to_text(asked.saving.every_steps, not_given));

  // A default that is spelt out differs from one that is not, since a model can tell them apart.
  const std::vector<argument>& arguments = asked.options.arguments;
  const model_description declared = describe(model.build);
  std::map<std::string, std::string> values;
  for (const parameter_description& parameter : declared.parameters) {
    values[with_dashes(parameter.name)] = not_given;
  }
  for (const argument& given : detail::in_usual_spelling(arguments, declared)) {
    values[with_dashes(given.name)] = given.value;
  }
  for (const auto& [name, value] : values) terms.emplace_back("--" + name, value);
  for (const input_file& file : input_hashes(declared, arguments, large_lists::sample)) {
    const std::string which = file.is_listed ? file.path : "the file";
    terms.emplace_back(fmt::format("hash of {} in --{}", which, with_dashes(file.parameter)),
                       file.hash);
  }
  return terms;
}

}  // namespace throng::cli
