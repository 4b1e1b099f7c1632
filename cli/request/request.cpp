#include "throng/cli/request/request.hpp"

#include <algorithm>
#include <iterator>
#include <vector>

#include <fmt/format.h>

#include "throng/cli/request/command_line.hpp"
#include "throng/cli/request/config_file.hpp"
#include "throng/cli/request/flags.hpp"
#include "throng/cli/request/values.hpp"
#include "throng/cli/system/text.hpp"
#include "throng/engine/spelling.hpp"

namespace throng::cli {
namespace {

std::vector<std::string> known_names(const model_description& model) {
  std::vector<std::string> names;
  for (const auto& parameter : model.parameters) names.push_back(parameter.name);
  for (const flag& row : flags()) names.emplace_back(row.name);
  for (const flag& row : launch_flags()) names.emplace_back(row.name);
  return names;
}

bool is_typed(const argument& given) { return given.origin == "--" + given.name; }

/// Errors quote a value, or start with it if it is a path.
bool is_about(std::string_view error, const std::string& value) {
  return error.starts_with(value + ':') || error.find('\'' + value + '\'') != error.npos;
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
  return request_of(read_flags(words));
}

request request_of(std::span<const argument> typed) {
  std::vector<argument> given;
  for (const argument& each : typed) {
    if (each.name != "config") continue;
    std::ranges::move(read_config_file(to_name(each)), std::back_inserter(given));
  }
  std::ranges::copy_if(typed, std::back_inserter(given),
                       [](const argument& each) { return each.name != "config"; });
  return make_request(std::move(given));
}

request make_request(std::vector<argument> given) {
  request asked;
  for (const argument& each : given) assign(asked, each);
  check_deployment(asked.where, given);
  for (const std::string_view flag : {"paused", "view-port"}) {
    const argument* typed = last_named(given, flag);
    if (typed != nullptr && is_typed(*typed) && !asked.view)
      throw input_error(typed->origin + ": needs --view");
  }
  asked.given = std::move(given);
  return asked;
}

std::string explain(const unknown_parameter& error, const request& asked) {
  const auto given = std::ranges::find(asked.options.arguments, error.name, &argument::name);
  if (given == asked.options.arguments.end()) return error.what();
  std::vector<std::string> names = known_names(error.declared);
  if (is_typed(*given)) {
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

const argument* blamed_by(std::string_view error, std::span<const argument> given) {
  std::vector<const argument*> suspects;
  for (const argument& each : given) {
    if (last_named(given, each.name) != &each) continue;
    if (error.starts_with(each.origin + ':') || error.starts_with(each.origin + ' ')) return &each;
    if (is_about(error, each.value)) suspects.push_back(&each);
  }
  return suspects.size() == 1 ? suspects[0] : nullptr;
}

std::string explain(const input_error& error, const request& asked) {
  const std::string_view text = error.what();
  const argument* blamed = blamed_by(text, asked.given);
  if (blamed == nullptr || is_typed(*blamed) || text.starts_with(blamed->origin))
    return error.what();
  return fmt::format("{}: {}", blamed->origin, text);
}

void check_parameter_names(const model_description& model) {
  for (const auto& parameter : model.parameters) {
    if (find_flag(parameter.name) == nullptr) continue;
    throw input_error(fmt::format(
        "the model's parameter '{0}' has the name of the runner's flag --{0}; rename the parameter",
        parameter.name));
  }
}

void check_checkpoints(const request& asked) {
  for (const std::string_view flag : {"checkpoint", "resume"}) {
    const argument* given = last_named(asked.given, flag);
    if (given == nullptr || asked.options.clock == clock_kind::steps) continue;
    throw input_error(given->origin + ": checkpoints need the step clock, not the real one");
  }
  for (const std::string_view flag : {"checkpoint-every", "max-rollbacks"}) {
    const argument* given = last_named(asked.given, flag);
    if (given == nullptr || !is_typed(*given) || asked.checkpoint) continue;
    throw input_error(given->origin + ": needs --checkpoint DIR");
  }
}

void check_records(const request& in_force, const simulation& run) {
  const auto refuse = [&](std::string_view flag, bool applies, std::string_view cause) {
    const argument* given = last_named(in_force.given, flag);
    if (!applies || given == nullptr || !is_typed(*given) || given->value == "none") return;
    throw input_error(fmt::format("{}: {}", given->origin, cause));
  };
  const auto require = [&](std::string_view flag, const auto& names, std::string_view lack) {
    refuse(flag, names.empty(), fmt::format("this model has no {}", lack));
    refuse(flag, !in_force.out, "needs --out DIR");
  };
  require("record-every", run.observation_names(), "observations");
  require("snapshot-every", run.table_names(), "Places or Agents");
  require("snapshot-at", run.table_names(), "Places or Agents");
  require("frame-every", run.frame_names(), "frames");
  for (const std::uint64_t step : in_force.records.snapshot_at) {
    const std::uint64_t last = in_force.steps.value_or(step);
    refuse("snapshot-at", step > last, fmt::format("step {} comes after the last, {}", step, last));
  }
}

}  // namespace throng::cli
