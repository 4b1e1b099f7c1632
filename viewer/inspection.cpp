#include "throng/viewer/inspection.hpp"

#include <algorithm>
#include <set>

#include "throng/spaces/services/names.hpp"
#include "throng/support/spelling.hpp"
#include "throng/viewer/json/parameters.hpp"
#include "throng/viewer/json/state_json.hpp"

namespace throng::view {
namespace {

constexpr std::size_t most_letters = 100;

json timers_of(const detail::timers& clocks, detail::slot_id slot, detail::tick ticks_per_step) {
  const auto in_steps = [&](detail::tick time) {
    return time == detail::never || time == 0 ? json() : json_of(time / ticks_per_step);
  };
  return {{"timeout", in_steps(clocks.timeouts.due(slot))},
          {"idle", in_steps(clocks.idle_timeouts.due(slot))},
          {"period", in_steps(clocks.period_of(slot))}};
}

json letters_of(const detail::waiting_mail& mail, graph_blocks graph) {
  json letters = json::array();
  for (const detail::letter* next = mail.next_after(0, nullptr);
       next != nullptr && letters.size() != most_letters;
       next = mail.next_after(next->number, nullptr)) {
    letters.emplace_back(json_of_message(next->run, next->record.data(), graph))["step"] =
        next->time;
  }
  return letters;
}

/// Adds what the runtime keeps for an actor with a seat.
void add_mailbox(const detail::block& block, detail::seat_id seat, const detail::model_state& model,
                 json& about, description& made) {
  const graph_blocks graph = only_graph_of(model);
  const detail::slot_id slot = block.actors.slot_of(seat);
  about["timers"] = timers_of(block.clocks, slot, model.home.ticks_per_step());
  if (const detail::ties* bound = block.bonds.find(slot)) {
    about["waiting"] = bound->waiting.size();
    about["waiting_mail"] = letters_of(bound->waiting, graph);
  }
  made.has_mailbox = true;
  for (const auto& [type, deliver] : block.actors.in_slot(slot).type->mail_slots) {
    if (type == nullptr || std::ranges::count(made.accepted, detail::id_of(type)) != 0) continue;
    made.accepted.push_back(detail::id_of(type));
    const detail::type_schema schema = type->schema();
    const detail::byte_buffer blank = bytes_of(schema, {});
    about["accepts"].push_back(
        {{"type", schema.name}, {"fields", json_of(schema, {blank.data(), blank.size()}, graph)}});
  }
}

std::optional<description> look_in(const layer_list& layers, std::size_t number,
                                   detail::model_state& model, address actor) {
  detail::space& home = model.home;
  const layer& one = *layers[number];
  std::set<detail::block_id> parked;
  const auto is_wanted = [&](const detail::block& each) {
    if (!one.may_hold(each.identity, actor)) return false;
    if (each.away) parked.insert(each.identity.id);
    return true;
  };
  std::optional<description> found;
  home.read_own(one.blocks, is_wanted, [&](const detail::block& each) {
    const std::optional<sighting> seen = one.find(each, actor);
    if (!seen) return;
    const detail::type_schema schema = seen->kind.schema();
    json about{{"address", to_string(actor)},
               {"bits", std::to_string(actor.bits)},
               {"behavior", schema.name},
               {"space", home.rank()},
               {"step", home.now()},
               {"is_parked", parked.contains(each.identity.id)},
               {"layer", seen->position.is_null() && !one.usual ? json() : json(number)},
               {"position", seen->position},
               {"fields",
                json_of(schema, {seen->fields.data(), seen->fields.size()}, only_graph_of(model))},
               {"timers", timers_of({}, 0, 1)},
               {"waiting", 0},
               {"waiting_mail", json::array()},
               {"accepts", json::array()}};
    description& made = found.emplace(description{actor});
    if (seen->seat) add_mailbox(each, *seen->seat, model, about, made);
    about.update(seen->more);
    made.text = text_of(about);
  });
  return found;
}

address holder_of(const std::string& name, detail::space& home) {
  const std::map<std::string, address> holders = named_actors(home);
  if (holders.contains(name)) return holders.at(name);
  std::vector<std::string> names;
  for (const auto& [other, holder] : holders) names.push_back(other);
  throw rejection(rejection::not_found,
                  fmt::format("no actor is named '{}'{}", name, detail::suggestion(name, names)));
}

address actor_meant(const json& asked, const layer_list& layers, detail::space& home) {
  if (const auto name = text_in(asked, "name")) return holder_of(*name, home);
  if (const auto text = text_in(asked, "address")) {
    if (const std::optional<address> actor = address_in(*text)) return *actor;
    throw rejection(rejection::bad_request, fmt::format("'{}' is no address", *text));
  }
  constexpr std::int32_t most = std::numeric_limits<std::int32_t>::max();
  const auto number = number_in<std::size_t>(asked, "layer", 0, layers.size() - 1).value_or(0);
  const auto x = number_in<std::int32_t>(asked, "x", 0, most);
  if (!x) throw rejection(rejection::bad_request, "expected an address, a name, or x and y");
  return layers[number]->cell_at(*x, number_in<std::int32_t>(asked, "y", 0, most).value_or(0),
                                 number_in<std::int32_t>(asked, "z", 0, most));
}

}  // namespace

json json_of_message(const detail::run_header& run, const std::byte* record, graph_blocks graph) {
  const detail::type_schema schema = run.type->schema();
  return {{"type", schema.name},
          {"sender", to_string(detail::sender_of(run, record))},
          {"fields", json_of(schema, detail::content_of(run, record), graph)}};
}

std::map<std::string, address> named_actors(detail::space& home) {
  std::map<std::string, address> holders;
  const detail::block_range keepers{detail::first_service_block, detail::first_space_block};
  census<detail::name_service>{home, keepers}.for_each(
      [&](address, const detail::name_service& keeper) {
        holders.insert(keeper.holders.begin(), keeper.holders.end());
      });
  return holders;
}

description describe_actor(detail::model_state& model, const json& asked) {
  const layer_list layers = layers_of(model);
  const address actor = actor_meant(asked, layers, model.home);
  std::optional<description> found;
  // First in the layers whose addresses say where an actor is, as the others must be searched.
  for (const bool searches : {false, true}) {
    for (std::size_t number = 0; actor && !found && number != layers.size(); ++number) {
      if (searches == (layers[number]->kind == std::string_view{"agents"}))
        found = look_in(layers, number, model, actor);
    }
    for (const std::string& theirs : model.home.share(found ? packed(*found) : "")) {
      if (!theirs.empty()) return unpacked<description>(theirs);
    }
  }
  throw rejection(rejection::not_found,
                  actor ? "there is no actor " + to_string(actor) : "there is no actor there");
}

}  // namespace throng::view
