#include <sstream>

#include <fmt/format.h>
#include <toml++/toml.h>

#include "throng/cli/plan/plan_text.hpp"
#include "throng/cli/request/command_line.hpp"
#include "throng/cli/request/flags.hpp"
#include "throng/cli/system/text.hpp"
#include "throng/engine/arguments.hpp"
#include "throng/support/parse_number.hpp"

namespace throng::cli::planning {
namespace {

/// Only a value that reads back as the same text goes without quotes.
void set_key(toml::table& table, const argument& given) {
  const auto whole = detail::parse_number<std::int64_t>(given.value);
  if (whole && std::to_string(*whole) == given.value) {
    table.insert_or_assign(given.name, *whole);
  } else if (given.value == "true" || given.value == "false") {
    table.insert_or_assign(given.name, given.value == "true");
  } else {
    table.insert_or_assign(given.name, given.value);
  }
}

std::string heading_for(const plan& answer, const plan_request& asked) {
  const offer* choice = answer.chosen();
  std::string text = fmt::format("# For 'run --config', as planned for {}.\n",
                                 choice != nullptr ? cluster_text(*choice) : "this machine");
  if (choice == nullptr) return text;
  text += fmt::format("# It should take {} and cost {}.\n", seconds_text(choice->seconds),
                      money_text(choice->cost));
  if (choice->count == 1) return text;
  const deployment& where = asked.run.where;
  if (where.hosts || where.job_dir) {
    return text +
           fmt::format("# Give the job {} machines, with one space on each.\n", choice->count);
  }
  if (where.coordinator) return text;
  return text +
         fmt::format(
             "# The key 'spaces' starts all on one machine. Once you have the {}, list them\n"
             "# in a file, and put hosts = \"FILE\" in its place.\n",
             choice->count);
}

}  // namespace

std::string plan_toml(const plan& answer, const plan_request& asked,
                      const model_description& model) {
  std::vector<argument> given = detail::in_usual_spelling(asked.run.given, model);
  if (const offer* choice = answer.chosen()) {
    given.push_back({"threads", std::to_string(choice->threads)});
    // One is the default, and a sweep takes no `spaces`.
    if (choice->count > 1 && !asked.run.where.hosts && !asked.run.where.job_dir) {
      given.push_back({"spaces", std::to_string(choice->count)});
    }
  }
  // A file's keys have no order, so of these two only the outcome is kept.
  if (last_named(given, "no-balance") != nullptr) {
    given.push_back({"balance", asked.run.options.balance ? "true" : "false"});
  }
  toml::table file;
  toml::table parameters;
  for (const argument& each : given) {
    const flag* row = find_flag(each.name);
    const bool is_plans = row != nullptr && (row->name == "json" || row->name == "overwrite");
    if (is_plans || last_named(given, each.name) != &each) continue;
    if (row == nullptr || row->name != "no-balance")
      set_key(row != nullptr ? file : parameters, each);
  }
  if (!parameters.empty()) file.insert("parameters", std::move(parameters));
  std::ostringstream text;
  text << heading_for(answer, asked) << '\n' << file << '\n';
  return text.str();
}

}  // namespace throng::cli::planning
