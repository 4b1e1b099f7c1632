
#include "throng/cli/plan/plan_text.hpp"
#include "throng/cli/system/json_text.hpp"
#include "throng/support/csv.hpp"

namespace throng::cli::planning {
namespace {

json object_of(const sample& taken) {
  json sizes = json::object();
  for (const argument& size : taken.asked.sizes) {
    sizes[size.name] = size.origin.empty() ? size.value : size.origin;
  }
  return {{"share", taken.asked.share},       {"parameters", sizes},
          {"steps", as_whole(taken.steps)},   {"threads", taken.threads},
          {"spaces", taken.spaces},           {"repeats", taken.repeats},
          {"actors", as_whole(taken.actors)}, {"setup_seconds", taken.setup_seconds},
          {"run_seconds", taken.run_seconds}, {"peak_rss_bytes", as_whole(taken.peak_bytes)}};
}

json object_of(const prediction& predicted) {
  const needs here = predicted.whole.here();
  return {{"peak_rss_bytes", as_whole(here.peak_bytes)},
          {"seconds", here.seconds()},
          {"setup_seconds", here.setup_seconds},
          {"run_seconds", here.run_seconds},
          {"steps", as_whole(predicted.whole.steps())},
          {"threads", predicted.largest().threads},
          {"spaces", predicted.largest().spaces},
          {"size_factor", 1 / predicted.largest().asked.share}};
}

/// All offers of a plan have the same keys.
json object_of(const offer& each, const plan& answer) {
  json object = {{"name", each.kind.name}, {"count", each.count},     {"seconds", each.seconds},
                 {"cost", each.cost},      {"spaces_per_machine", 1}, {"threads", each.threads}};
  if (answer.steps > 0) {
    object["cost_per_step"] = each.cost / *answer.steps;
    object["seconds_per_step_per_gb"] = seconds_per_step_and_gb(each, *answer.steps);
  }
  if (const auto& room = each.room) {
    object["cluster_memory_bytes"] = as_whole(room->cluster_bytes);
    object["least_worker_bytes"] = as_whole(room->least_bytes_each);
    object["most_workers"] = room->most_workers;
    object["workers_beside_taken"] = room->workers_beside_taken;
    object["most_worker_bytes"] = as_whole(room->most_bytes_each);
  }
  if (answer.graph) object["performance_index"] = performance_index(each, *answer.graph);
  return object;
}

json array_of(std::span<const offer> offers, const plan& answer) {
  json array = json::array();
  for (const offer& each : offers) array.push_back(object_of(each, answer));
  return array;
}

}  // namespace

std::string plan_json(const plan& answer, const plan_request& asked) {
  json object = {{"model", answer.model.empty() ? json() : json(answer.model)}};
  if (answer.predicted) {
    object["predicted"] = object_of(*answer.predicted);
    object["scaled"] = json::array();
    for (const size_parameter& size : answer.predicted->scaled)
      object["scaled"].push_back(size.name);
    for (const sample& each : answer.predicted->samples())
      object["samples"].push_back(object_of(each));
  }
  object["billing"] = asked.billing == billing_unit::hour ? "hour" : "second";
  object["frontier"] = array_of(answer.offers.frontier, answer);
  object["dominated"] = array_of(answer.offers.dominated, answer);
  object["choice"] = answer.choice ? object_of(*answer.chosen(), answer) : json();
  if (answer.choice && asked.wanted && asked.wanted->kind == goal::budget) {
    object["choice"]["unspent"] = asked.wanted->limit - answer.chosen()->cost;
  }
  object["notes"] = answer.notes;
  if (!answer.shortfall.empty()) object["shortfall"] = answer.shortfall;
  return text_of(object);
}

std::string plan_csv(const plan& answer) {
  std::string text;
  detail::csv_writer table([&](std::string_view rows) { text += rows; });
  const json first = object_of(answer.offers.frontier.at(0), answer);
  for (const auto& column : first.items()) table.add_text(column.key());
  table.add_text("status");
  table.end_row();
  const auto add_row = [&](const offer& each, std::string_view status) {
    for (const json& cell : object_of(each, answer)) {
      if (cell.is_string()) {
        table.add_text(cell.get<std::string>());
      } else if (cell.is_number_float()) {
        table.add_number(cell.get<double>());
      } else {
        table.add_number(cell.get<std::uint64_t>());
      }
    }
    table.add_text(status);
    table.end_row();
  };
  for (const offer& each : answer.offers.frontier) {
    add_row(each, &each == answer.chosen() ? "choice" : "frontier");
  }
  for (const offer& each : answer.offers.dominated) add_row(each, "dominated");
  table.flush();
  return text;
}

}  // namespace throng::cli::planning
