#include "throng/cli/sweep/identity.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <xxhash.h>

#include "throng/cli/system/build_id.hpp"
#include "throng/cli/system/json_text.hpp"
#include "throng/cli/system/text.hpp"
#include "throng/engine/arguments.hpp"
#include "throng/io/text/whole_file.hpp"

namespace throng::cli::sweep {
namespace {

constexpr int folder_format = 1;
/// These change how a run is done, and not what comes of it.
constexpr std::string_view neutral_flags[] = {"threads",    "log",      "verify",     "max-waiting",
                                              "max-active", "max-live", "max-memory", "balance"};

/// JSON must be UTF-8, and two texts that it would spell alike must still differ.
std::string as_kept(const std::string& text) {
  try {
    json(text).dump();
    return text;
  } catch (const json::type_error&) {
    return "base64 " + in_base64(text);
  }
}

std::string shown_values(const variable& varied) {
  constexpr std::size_t most_letters = 60;
  json values = json::array();
  for (const std::string& value : varied.values) values.push_back(as_kept(value));
  std::string text = values.dump();
  if (text.size() <= most_letters) return text;
  return fmt::format("{} with the hash {:016x}", counted(values.size(), "value"),
                     XXH3_64bits(text.data(), text.size()));
}

// A flag at its default is left out, so that a later release may add flags.
void add_flags(const request& asked, identity::texts& terms) {
  for (const flag& row : flags()) {
    const bool bears = std::ranges::count(neutral_flags, row.name) == 0 ||
                       (row.name == "max-live" && asked.options.parking == parking_kind::admit);
    if (!bears || row.get == nullptr || row.get(asked) == row.get({})) continue;
    terms[fmt::format("--{}", row.name)] = to_text(row.get(asked), "");
  }
}

void add_factors(const run_matrix& matrix, identity::texts& terms) {
  std::vector<std::string> shape;
  for (const factor& each : matrix.factors()) {
    std::set<std::string> names;
    for (const variable& varied : each.variables) {
      names.insert(varied.name());
      terms["list of " + varied.name()] = shown_values(varied);
    }
    shape.push_back(
        fmt::format("{} of {}", each.levels, joined(std::vector(names.begin(), names.end()), "+")));
  }
  if (!shape.empty()) terms["grid"] = joined(shape, " by ");
}

}  // namespace

identity identity::of(const brief& sweep) {
  const sweep_request& asked = sweep.asked;
  identity made{.build = build_id()};
  made.terms["--replicates"] = std::to_string(asked.replicates);
  // The only model of a program merely has the name of its file.
  if (sweep.model.name != sweep.call.program) made.terms["model"] = sweep.model.name;
  if (asked.has_run_folders) made.terms["--run-folders"] = "true";
  add_flags(asked.common, made.terms);
  for (const argument& given :
       detail::in_usual_spelling(asked.common.options.arguments, sweep.declared)) {
    made.terms["--" + with_dashes(given.name)] = as_kept(given.value);
  }
  add_factors(sweep.matrix, made.terms);
  for (const auto& [path, file] : sweep.inputs.all()) made.inputs[as_kept(path)] = file.hash;
  made.command = printable_shell_word(sweep.call.path);
  for (const std::string_view word : sweep.call.words)
    made.command += ' ' + printable_shell_word(word);
  return made;
}

identity identity::read(const std::string& path) try {
  constexpr std::size_t max_bytes = std::size_t{1} << 30;
  const json object = json::parse(detail::read_file(path, max_bytes));
  if (object.at("format_version") != folder_format) {
    throw input_error(path + " is of a later format than this program knows; use a newer Throng");
  }
  return {.build = object.at("build"), .terms = object.at("terms"), .inputs = object.at("inputs")};
} catch (const json::exception&) {
  throw input_error(path + " is damaged, or is not that of a sweep");
}

std::string identity::text() const {
  const json object{{"format_version", folder_format},
                    {"throng_version", THRONG_VERSION},
                    {"command", as_kept(command)},
                    {"build", build},
                    {"terms", terms},
                    {"inputs", inputs}};
  return text_of(object, 2);
}

std::string identity::difference_from(const identity& wanted) const {
  const auto term = [](const identity& sweep, const std::string& name) {
    return sweep.terms.contains(name) ? sweep.terms.at(name) : "not given";
  };
  std::vector<std::string> names{"model", "grid"};
  for (const texts* each : {&terms, &wanted.terms}) {
    for (const auto& [name, value] : *each) names.push_back(name);
  }
  for (const std::string& name : names) {
    if (term(*this, name) == term(wanted, name)) continue;
    return fmt::format("its {} is {}, and this one's is {}", name, term(*this, name),
                       term(wanted, name));
  }
  return "";
}

bool identity::has_other_input(const std::string& path, const std::string& hash) const {
  const auto found = inputs.find(as_kept(path));
  return found != inputs.end() && found->second != hash;
}

}  // namespace throng::cli::sweep
