#include "throng/spaces/checkpoints/saved_settings.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "throng/support/errors.hpp"

namespace throng::detail {
namespace {

using saved_entries = google::protobuf::RepeatedPtrField<saved::Entry>;
using values_by_name = std::map<std::string, std::string>;

/// Of two with one name the later counts, and `_` is `-`.
values_by_name values_of(std::span<const argument> arguments) {
  values_by_name values;
  for (argument each : arguments) {
    std::ranges::replace(each.name, '_', '-');
    values[each.name] = each.value;
  }
  return values;
}

void save_values(std::span<const argument> arguments, saved_entries& entries) {
  for (const auto& [name, value] : values_of(arguments)) {
    saved::Entry& entry = *entries.Add();
    entry.set_name(name);
    entry.set_value(value);
  }
}

const std::string* saved_value(const saved_entries& entries, const std::string& name) {
  const auto found = std::find_if(entries.begin(), entries.end(),
                                  [&](const saved::Entry& entry) { return entry.name() == name; });
  return found != entries.end() ? &found->value() : nullptr;
}

}  // namespace

saved::Settings save_settings(const rules& run, const script_state& model) {
  saved::Settings saved;
  saved.set_seed(run.options.seed);
  saved.set_scheduler(run.options.scheduler);
  saved.set_max_waiting(run.options.max_waiting);
  for (const std::string& name : run.options.services) saved.add_services(name);
  saved.set_is_any_active(std::ranges::count(run.threading, threading_kind::active) != 0);
  saved.set_admits(run.admits());
  saved.set_max_live(run.options.max_live);
  save_values(model.arguments, *saved.mutable_arguments());
  save_values(model.defaults, *saved.mutable_defaults());
  return saved;
}

bool changes_parameters(const saved::Settings& saved, std::span<const argument> given) {
  return std::ranges::any_of(values_of(given), [&](const auto& now) {
    const std::string* before = saved_value(saved.arguments(), now.first);
    if (before == nullptr) before = saved_value(saved.defaults(), now.first);
    return before == nullptr || *before != now.second;
  });
}

void restore_settings(const saved::Settings& saved, const std::string& origin, settings& options) {
  options.seed = saved.seed();
  options.scheduler = saved.scheduler();
  options.services.assign(saved.services().begin(), saved.services().end());
  if (saved.admits()) {
    options.parking = parking_kind::admit;
    if (options.max_live == 0) options.max_live = saved.max_live();
  }
  if (saved.is_any_active()) {
    options.threading = threading_kind::active;
  } else if (options.threading == threading_kind::active) {
    throw input_error("its threading is passive, and active threading would need other blocks");
  }
  // A run that failed at this limit has to be able to go on with a higher one.
  if (options.max_waiting == settings{}.max_waiting) options.max_waiting = saved.max_waiting();

  const values_by_name given = values_of(options.arguments);
  for (const saved::Entry& entry : saved.arguments()) {
    if (given.contains(entry.name())) continue;
    options.arguments.push_back({entry.name(), entry.value(), origin + ": " + entry.name()});
  }
}

void check_defaults(const saved::Settings& saved, std::span<const argument> defaults) {
  for (const auto& [name, now] : values_of(defaults)) {
    const std::string* before = saved_value(saved.defaults(), name);
    if (before == nullptr || *before == now) continue;
    throw input_error(
        fmt::format("the default of {} has changed from '{}' to '{}'; give the one that you mean",
                    name, *before, now));
  }
}

}  // namespace throng::detail
