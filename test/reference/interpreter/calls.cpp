#include "test/reference/interpreter/calls.hpp"

#include <set>
#include <utility>

#include "test/reference/handler.hpp"
#include "test/reference/interpreter/geography.hpp"
#include "test/reference/interpreter/room.hpp"
#include "test/reference/interpreter/turns.hpp"

namespace throng::test::reference {
namespace {

void give_turn(universe& all, actor& one, const occasion& why, int times = 1) {
  all.mark.block = all.tile_at(one.position);
  react(all, one, why, times);
}

void manage_all(universe& all) {
  if (!std::exchange(all.is_stirred, false)) return;
  if (!all.code.world->is_sequential) ++all.mark.round;
  land(all, std::exchange(all.wishes, {}));
  for (const auto& [asker, why] : std::exchange(all.refusals, {})) asker->me.hear(why);
  std::erase_if(all.agents, [](const actor* one) { return one->is_killed; });
  start_newborns(all);
}

void call_all(universe& all, const std::set<kind>& roles, int reach, int times = 1) {
  const std::vector<likeness> everyone = portray(all, [](point) { return true; });
  if (reach != 0 && !all.code.world->is_sequential) all.snapshot = everyone;
  std::vector<actor*> called;
  for (const likeness& each : everyone) {
    if (roles.contains(each.me.role)) called.push_back(each.of);
  }
  for (actor* one : all.in_turn(called)) {
    give_turn(all, *one, {trigger::call, reach}, times);
    start_newborns(all);
  }
  all.snapshot.reset();
}

void exchange_all(universe& all, neighborhood around) {
  std::map<point, std::uint64_t> before;
  for (const auto& [at, ground] : all.places) before[at] = ground->me.memory;
  for (const auto& [at, ground] : all.places) {
    std::vector<std::uint64_t> shown;
    for (const point other : neighbors_of(*all.code.world, at, around))
      shown.push_back(before[other]);
    absorb(ground->me, shown);
  }
}

}  // namespace

void start_newborns(universe& all) {
  while (!all.unstarted.empty()) {
    for (actor* one : all.in_turn(std::exchange(all.unstarted, {}))) {
      give_turn(all, *one, {trigger::initialize});
    }
  }
}

void make_call(universe& all, const collective_call& call) {
  switch (call.what) {
    case collective_call::places:
      return call_all(all, {all.code.world->ground}, call.reach);
    case collective_call::mites_twice:
      if (all.code.world->is_sequential) return call_all(all, {kind::mite}, call.reach, 2);
      call_all(all, {kind::mite}, call.reach);
      manage_all(all);
      [[fallthrough]];
    case collective_call::mites:
      return call_all(all, {kind::mite}, call.reach);
    case collective_call::bees:
      return call_all(all, {kind::bee}, call.reach);
    case collective_call::mixed:
      return call_all(all, {kind::mite, kind::bee}, call.reach);
    case collective_call::exchange:
      return exchange_all(all, call.around);
    default:
      return manage_all(all);
  }
}

void come_to_rest(universe& all) {
  while (all.is_stirred) manage_all(all);
}

}  // namespace throng::test::reference
