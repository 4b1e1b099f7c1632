
#include "throng/cli/output/report.hpp"
#include "throng/cli/request/command_line.hpp"
#include "throng/cli/request/flags.hpp"
#include "throng/cli/system/json_text.hpp"
#include "throng/cli/system/text.hpp"

namespace throng::cli {
namespace {

constexpr int manifest_format = 1;

json as_json(const auto& value) { return json(value); }

json as_json(const named_counts& counts) {
  json object = json::object();
  for (const auto& [name, count] : counts) object[name] = count;
  return object;
}

json held_by(const auto& variant) {
  return std::visit([](const auto& value) { return as_json(value); }, variant);
}

json digest_of(const report& run) { return run.digest ? json(*run.digest) : json(); }

json results_of(const report& run) {
  json results = json::object();
  for (const auto& [name, value] : run.results) results[name] = held_by(value);
  return results;
}

json per_space_of(const report& run) {
  json spaces = json::array();
  for (const space_figures& each : run.per_space) {
    spaces.push_back({
        {"space", each.space},
        {"threads", each.threads},
        {"actors", each.actors},
        {"most_live", each.most_live},
        {"parked", each.parked},
        {"bytes_spilled", each.bytes_spilled},
        {"blocks", each.blocks},
        {"compute_seconds", each.compute_seconds},
        {"barrier_seconds", each.barrier_seconds},
        {"bytes_sent", each.bytes_sent},
        {"local_share", each.local_share},
        {"peak_rss_bytes", each.peak_rss_bytes},
    });
  }
  return spaces;
}

json settings_of(const report& run) {
  json values = json::object();
  for (const flag& row : flags()) {
    if (row.get == nullptr) continue;
    const flag_value value = row.get(run.in_force);
    values[with_underscores(row.name)] = value ? held_by(*value) : json();
  }
  return values;
}

json value_in_force(const parameter_description& parameter, const settings& options) {
  const argument* given = last_named(options.arguments, parameter.name);
  if (given == nullptr) {
    return parameter.default_value.empty() ? json() : json(parameter.default_value);
  }
  return detail::usual_spelling(parameter, given->value);
}

json parameters_of(const report& run) {
  json values = json::object();
  for (const auto& parameter : run.description.parameters) {
    values[parameter.name] = value_in_force(parameter, run.in_force.options);
  }
  return values;
}

json inputs_of(const report& run) {
  json files = json::object();
  for (const input_file& file : run.inputs) {
    json& entry = file.is_listed ? files[file.parameter].emplace_back() : files[file.parameter];
    entry = {{"path", file.path}, {file.is_sampled ? "sampled_xxh3_128" : "xxh3_128", file.hash}};
  }
  return files;
}

}  // namespace

std::string json_text(const report& run) {
  const json object = {
      {"model", run.model},
      {"seed", run.in_force.options.seed},
      {"steps", run.steps},
      {"threads", run.in_force.options.threads},
      {"spaces", run.spaces},
      {"actors", run.counts.actors},
      {"messages", run.counts.messages},
      {"dead_letters", run.counts.dead_letters},
      {"waiting", run.counts.waiting},
      {"failures", run.counts.failures},
      {"digest", digest_of(run)},
      {"seconds", {{"setup", run.setup_seconds}, {"run", run.run_seconds}}},
      {"peak_rss_bytes", run.peak_rss_bytes()},
      {"per_space", per_space_of(run)},
      {"results", results_of(run)},
  };
  return text_of(object);
}

std::string manifest_text(const report& run) {
  json object = {
      {"format_version", manifest_format},
      {"throng_version", THRONG_VERSION},
      {"model", run.model},
      {"seed", run.in_force.options.seed},
      {"steps", run.steps},
      {"spaces", run.spaces},
      {"settings", settings_of(run)},
      {"parameters", parameters_of(run)},
      {"inputs", inputs_of(run)},
      {"digest", digest_of(run)},
      {"results", results_of(run)},
      {"files", run.output_names},
  };
  if (!run.branched_at.empty()) object["branched_at"] = run.branched_at;
  return text_of(object, 2);
}

}  // namespace throng::cli
