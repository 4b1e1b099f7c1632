#include "throng/viewer/layers/frames.hpp"

#include <ranges>

#include "throng/actors/enrolled_behaviors.hpp"
#include "throng/support/spelling.hpp"
#include "throng/viewer/json/parameters.hpp"
#include "throng/viewer/layers/frame_writer.hpp"

namespace throng::view {
namespace {

framing framing_in(const json& asked) {
  static constexpr double far = 1e30;
  constexpr std::int64_t most_samples = 4096;
  const auto edge = [&](const char* name) { return number_in<double>(asked, name, -far, far); };
  const auto samples = [&](const char* name) {
    return number_in<std::int64_t>(asked, name, 1, most_samples).value_or(1024);
  };
  return {
      .view = {edge("left").value_or(-far), edge("top").value_or(-far), edge("right").value_or(far),
               edge("bottom").value_or(far)},
      .origin = {std::max(edge("left").value_or(0), 0.0), std::max(edge("top").value_or(0), 0.0)},
      .width = samples("width"),
      .height = samples("height"),
      .z = number_in<std::int32_t>(asked, "z", 0, std::numeric_limits<std::int32_t>::max())};
}

std::string nth_in_list(const json& asked, const char* name, std::size_t nth, const char* usual) {
  const std::string list = text_in(asked, name).value_or("");
  for (const auto item : std::views::split(list, ',') | std::views::drop(nth)) {
    return item.empty() ? usual : std::string(item.begin(), item.end());
  }
  return usual;
}

std::vector<actor_kind> kinds_possible_in(const layer& one) {
  if (!one.may_change_kind) return {one.usual.value()};
  std::vector<actor_kind> kinds;
  for (const auto* type : detail::enrolled_behaviors()) kinds.push_back(actor_kind::of(*type));
  return kinds;
}

void require_field(const layer& one, const std::string& name) {
  std::vector<std::string> known;
  for (const actor_kind& kind : kinds_possible_in(one)) {
    for (const detail::numeric_field& each : kind.amounts()) {
      if (known.emplace_back(each.name) == name) return;
    }
  }
  throw rejection(rejection::bad_request,
                  fmt::format("the layer {} has no numeric field '{}'{}", one.name, name,
                              detail::suggestion(name, known)));
}

layer_samples samples_of_all_spaces(const layer& one, detail::model_state& model,
                                    const framing& frame, const color_choice& choice) {
  coloring colors(choice, model.appearance);
  if (one.usual) colors.for_kind(*one.usual);
  layer_samples taken;
  if (choice.mode != color_choice::off) taken = one.take_samples(model.home, frame, colors);
  taken.behaviors = std::move(colors.behaviors);
  taken.fields = std::move(colors.fields);
  const bool is_first = model.home.rank() == 0;
  for (const std::string& theirs : model.home.hand_in(is_first ? "" : packed(taken))) {
    if (is_first && !theirs.empty()) taken.append(unpacked<layer_samples>(theirs));
  }
  return taken;
}

}  // namespace

answer take_frame(detail::model_state& model, const json& asked, unsigned run) {
  const framing frame = framing_in(asked);
  const unsigned world = number_in<unsigned>(asked, "world", 0, 1'000'000).value_or(0);
  const layer_list layers = layers_of(model);
  auto sampled = std::make_shared<std::vector<sampled_layer>>();
  box bounds;
  for (std::size_t number = 0; number != layers.size(); ++number) {
    const layer& one = *layers[number];
    if (one.world != world) continue;
    const color_choice choice =
        color_choice::of(nth_in_list(asked, "color", sampled->size(), "auto"),
                         nth_in_list(asked, "scale", sampled->size(), "linear"),
                         one.usual ? &*one.usual : nullptr, model.appearance);
    if (choice.mode == color_choice::field) require_field(one, choice.field_name);
    sampled_layer& added = sampled->emplace_back(
        sampled_layer{number, choice, {}, samples_of_all_spaces(one, model, frame, choice)});
    if (one.is_cells)
      added.mesh.emplace(frame, static_cast<std::int64_t>(one.width),
                         static_cast<std::int64_t>(one.height));
    bounds.take_in(one.width > 0 ? one.extent() : added.samples.bounds);
  }
  if (sampled->empty())
    throw rejection(rejection::not_found, fmt::format("there is no world {}", world));

  if (bounds.is_empty()) bounds = {0, 0, 0, 0};
  const json header{{"run", run},
                    {"step", model.home.now()},
                    {"bounds", {bounds.left, bounds.top, bounds.right, bounds.bottom}}};
  return [header, sampled, origin = frame.origin] {
    for (const sampled_layer& each : *sampled) {
      if (!each.samples.error.empty())
        throw rejection(rejection::bad_request, "a rule has thrown: " + each.samples.error);
    }
    return write_frame(header, *sampled, origin);
  };
}

}  // namespace throng::view
