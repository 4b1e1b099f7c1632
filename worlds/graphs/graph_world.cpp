#include "throng/worlds/graphs/graph_world.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

#include "throng/actors/behavior_type.hpp"
#include "throng/support/errors.hpp"
#include "throng/support/parse_number.hpp"

namespace throng::detail {

graph_world::graph_world(space& home, const vertex_kind& kind)
    : world_base(home, activation::parallel, 0), kind_(kind) {
  if (kind.has_mailbox) note_mailboxes(false);
}

std::unique_ptr<ground> graph_world::make_ground(block_id block, void* vertices) const {
  return std::make_unique<shard>(*this, static_cast<shard_number>(block - first_block()), vertices);
}

std::vector<type_schema> graph_world::inhabitants() const {
  std::vector<type_schema> types{kind_.type->schema(), kind_.mail_schema()};
  for (const flock_kind* each : flock_kinds_) types.push_back(each->schema());
  return types;
}

void graph_world::at_desk(ground& home, host& runtime, desk_task work) {
  desk& at = desk::open(runtime, static_cast<shard&>(home));
  work(at);
  if (runtime.waiting != 0 && at.home->whole.kind().type->reads_itself) {
    for (slot_id slot = 0; slot != at.home->size(); ++slot) runtime.conclude(slot);
  }
  at.close();
}

void graph_world::superstep(function_ref<void(desk&, std::span<const cargo>)> compute) {
  if (is_hollow()) return;
  manage();
  run_brief_departure(shard::has_mail, &shard::post);
  deliver(true);
  run_phase_on_few(shard::has_awake, [&](ground& home, host& runtime, auto received) {
    at_desk(home, runtime, [&](desk& at) { compute(at, received); });
  });
  reshape();
}

void graph_world::call(desk_task work) {
  if (is_hollow()) return;
  manage();
  run_phase([&](ground& home, host& runtime, auto) { at_desk(home, runtime, work); }, false);
  reshape();
}

void graph_world::call_beside(vertex_ref vertex, desk_task work) {
  if (is_hollow()) return;
  require_known(vertex);
  manage();
  run_phase_on(shard_of(vertex),
               [&](ground& home, host& runtime, auto) { at_desk(home, runtime, work); });
}

void graph_world::refuse_ref() {
  throw std::invalid_argument("a vertex_ref leads to no vertex of this graph");
}

bool graph_world::is_capped() const {
  return run_options().max_memory != 0 || (run_options().max_live != 0 && door() == nullptr);
}

/// For what handlers of mail and timeouts have asked, and for agents that have been admitted.
void graph_world::land_changes() {
  reshape();
  constexpr unsigned is_called = shard::has_agents << 1;
  if (door() != nullptr && (poll(is_called) & is_called) != 0) land_travellers();
}

void graph_world::visit(function_ref<void(const shard&)> visitor) const {
  visit_grounds([&](const ground& each) { visitor(static_cast<const shard&>(each)); });
}

bool graph_world::is_quiet() const {
  return (read_news() & (shard::has_awake | shard::has_mail)) == 0;
}

edge_counts graph_world::count_edges() const {
  edge_counts total;
  for (const auto& part : collect([this](const shard& each) {
         edge_counts ends;
         for (std::size_t nth = 0; nth != each.out.others.size(); ++nth) {
           if (kind_.keeps_directions && !leads_out(direction(each.out.values[nth]))) continue;
           ++ends.all;
           ends.local += shard_of(each.out.others[nth]) == each.number ? 1U : 0U;
         }
         return ends;
       })) {
    total = {total.all + part->all, total.local + part->local};
  }
  return is_directed_ ? total : edge_counts{total.all / 2, total.local / 2};
}

vertex_ref graph_world::find(const std::string& name) const {
  const std::optional<vertex_id> id = parse_number<vertex_id>(name);
  for (const auto& found : collect([&](const shard& each) {
         for (slot_id slot = 0; slot != each.size(); ++slot) {
           const bool fits =
               slot < each.names.size() ? each.names[slot] == name : each.ids[slot] == id;
           if (fits && !each.is_gone(slot)) return ref_to(each.number, slot);
         }
         return vertex_ref{};
       })) {
    if (*found) return *found;
  }
  const auto examples =
      collect([](const shard& each) { return each.is_gone(0) ? "" : each.label(0).text(); });
  const std::string& example = *examples.front();
  throw input_error(fmt::format("the graph has no vertex '{}'{}", name,
                                example.empty() ? "" : "; one is called '" + example + "'"));
}

}  // namespace throng::detail
