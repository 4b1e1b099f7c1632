#include "throng/viewer/stock.hpp"

#include <chrono>

#include "throng/engine/arguments.hpp"
#include "throng/support/memory.hpp"
#include "throng/viewer/json/state_json.hpp"
#include "throng/viewer/layers/layer.hpp"

namespace throng::view {
namespace {

json layers_in(detail::model_state& model) {
  json listed = json::array();
  for (const auto& each : layers_of(model)) {
    if (!each->usual && each->width == 0) continue;
    listed.push_back(
        {{"name", each->name},
         {"kind", each->kind},
         {"world", each->world},
         {"width", each->width},
         {"height", each->height},
         {"depth", each->depth},
         {"has_rule", each->usual ? model.appearance.colors.contains(each->usual->schema)
                                  : !model.appearance.colors.empty()},
         {"has_positions", each->has_positions}});
  }
  return listed;
}

json spaces_in(detail::space& home) {
  const auto [own, messages] = home.own_figures();
  const json ours{{"space", own.space},
                  {"threads", own.threads},
                  {"live", own.actors - own.parked},
                  {"parked", own.parked},
                  {"memory_bytes", detail::resident_memory()},
                  {"messages", messages},
                  {"compute_seconds", own.compute_seconds},
                  {"barrier_seconds", own.barrier_seconds},
                  {"bytes_sent", own.bytes_sent}};
  json all = json::array();
  for (const std::string& each : home.share(text_of(ours))) all.push_back(json::parse(each));
  return all;
}

}  // namespace

json facts_of(const simulation& run, std::optional<std::uint64_t> last_step) {
  const settings& options = run.options();
  json parameters = json::array();
  for (const parameter_description& each : run.description().parameters) {
    parameters.push_back({{"name", each.name},
                          {"kind", each.placeholder},
                          {"help", each.help},
                          {"default", each.default_value},
                          {"value", detail::text_in_force(each, options.arguments)}});
  }
  return {{"seed", json_of(options.seed)},
          {"clock", options.clock == clock_kind::real ? "real" : "steps"},
          {"last_step", last_step ? json_of(*last_step) : json()},
          {"parameters", parameters}};
}

json stock_of(const simulation& run) {
  const std::chrono::duration<double> now = std::chrono::steady_clock::now().time_since_epoch();
  json stock{{"seconds", now.count()}, {"observations", json::object()}};
  const std::vector<std::string> names = run.observation_names();
  const std::vector<result_value> values = run.observe();
  for (std::size_t nth = 0; nth != names.size(); ++nth)
    stock["observations"][names[nth]] = json_of(values[nth]);
  run.look_inside([&](detail::model_state& model) {
    stock["layers"] = layers_in(model);
    stock["spaces"] = spaces_in(model.home);
  });
  return stock;
}

}  // namespace throng::view
