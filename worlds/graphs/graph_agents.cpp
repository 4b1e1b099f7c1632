#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

#include "throng/actors/damage.hpp"
#include "throng/worlds/graphs/graph_world.hpp"
#include "throng/worlds/screening.hpp"

// How agents get to their vertices. Newborns and those who change shards travel as cargo.
namespace throng::detail {
namespace {

/// Lands the travellers for whom `may_land(sender, ticket)`, and sends the rest to the door.
void screen(shard& home, host& runtime, std::span<const cargo> received, const auto& may_land) {
  screen_travellers(runtime, received, [&](block_id sender, byte_reader one) {
    const auto who = decoded<graph_ticket>(one);
    if (home.is_gone(who.slot)) return true;
    if (!may_land(sender, who)) return false;
    require_intact(who.flock < home.flocks.size());
    flock& agents = *home.flocks[who.flock];
    agents.ids.push_back(who.id);
    agents.slots.push_back(who.slot);
    agents.load_fields(one);
    return true;
  });
}

void land_all(ground& home, host& runtime, std::span<const cargo> received) {
  screen(static_cast<shard&>(home), runtime, received,
         [](block_id, const graph_ticket&) { return true; });
}

void land_residents(ground& home, host& runtime, std::span<const cargo> received) {
  auto& own = static_cast<shard&>(home);
  screen(own, runtime, received, [&](block_id sender, const graph_ticket& who) {
    return !who.is_newborn && own.whole.is_in_this_space(sender);
  });
}

}  // namespace

void graph_world::require_room_for(const flock_kind& kind, std::uint64_t agents) const {
  require_room(static_cast<double>(agents), kind.size + sizeof(graph_ticket), kind.schema().name);
}

std::uint32_t graph_world::add_flocks(const flock_kind& kind) {
  if (std::ranges::count(flock_kinds_, &kind) == 0) {
    flock_kinds_.push_back(&kind);
    call([](desk& at) { at.home->add_flocks(); });
  }
  return flock_number(kind);
}

std::uint32_t graph_world::flock_number(const flock_kind& kind) const {
  const auto found = std::ranges::find(flock_kinds_, &kind);
  if (found != flock_kinds_.end()) return static_cast<std::uint32_t>(found - flock_kinds_.begin());
  throw std::logic_error(fmt::format(
      "this graph has no agents of type {}: declare them with model::agents", kind.schema().name));
}

void graph_world::call_agents(desk_task work, bool on_all) {
  if (is_hollow()) return;
  manage();
  const auto turns = [&](ground& home, host& runtime, auto) { at_desk(home, runtime, work); };
  on_all ? run_phase(turns, false) : run_phase_on_few(shard::has_agents, turns);
  land_travellers();
  reshape();
}

void graph_world::land_travellers() {
  if (door() != nullptr) return run_admission(&land_residents, &land_all);
  deliver();
  run_phase_on_few(0, &land_all);
}

}  // namespace throng::detail
