#include "test/reference/interpreter/interpreter.hpp"

#include <algorithm>
#include <utility>

#include "test/reference/interpreter/calls.hpp"
#include "test/reference/interpreter/turns.hpp"

namespace throng::test::reference {
namespace {

/// After the turns, a living migrant is a block of one. A dead one stays so while it has mail.
void settle_migrants(universe& all) {
  for (const address at : std::exchange(all.leaving, {})) {
    if (all.living(at) != nullptr) all.migrants.insert(at);
  }
  if (all.now <= 1) return;  // The ledger's watch of the founders is on its way.
  std::erase_if(all.migrants, [&](address at) {
    const auto has_mail = [&](const auto& day) {
      return day.first > all.now && std::ranges::count(day.second, at, &letter::receiver) != 0;
    };
    return all.living(at) == nullptr && std::ranges::none_of(all.mail, has_mail) &&
           std::ranges::count(all.watch_calls, at, &watch_call::target) == 0;
  });
}

detail::block_id block_with(const universe& all, address at) {
  if (const actor* one = all.living(at); one != nullptr && is_agent(one->me.role)) {
    return all.tile_at(one->position);
  }
  if (!all.migrants.contains(at)) return detail::block_of(at);
  const auto own = all.engine.migrant_blocks.find(all.by_address.at(at)->me.name);
  // One that has sent nothing since has done nothing there, so its place does not matter.
  return own != all.engine.migrant_blocks.end() ? own->second : detail::block_of(at);
}

void put_in_order(const universe& all, turn& block) {
  std::ranges::stable_sort(block.watch_calls, {}, &watch_call::mark);
  std::ranges::stable_sort(block.mail, {}, [&](const letter& mail) {
    const actor* one = all.living(mail.receiver);
    const bool has_home = one != nullptr && is_agent(one->me.role);
    return std::pair{has_home ? detail::block_of(mail.receiver) : 0, mail.mark};
  });
}

void take_turns(universe& all) {
  for (const mind& young : std::exchange(all.plain_newborns, {})) all.add(young);
  std::map<detail::block_id, turn> blocks;
  for (const auto& [at, one] : all.by_address) {
    if (!one->is_buried) blocks[block_with(all, at)].actors.push_back(one);
  }
  for (const watch_call& call : std::exchange(all.watch_calls, {})) {
    blocks[block_with(all, call.target)].watch_calls.push_back(call);
  }
  for (const letter& mail : all.mail[all.now]) {
    blocks[block_with(all, mail.receiver)].mail.push_back(mail);
  }

  ++all.mark.round;
  for (auto& [id, block] : blocks) {
    all.mark.block = id;
    put_in_order(all, block);
    take_turn(all, block);
    start_newborns(all);
  }
  settle_migrants(all);
  ++all.mark.round;
}

void set_up(universe& all) {
  const program& code = all.code;
  const auto address_of = [&](std::uint64_t index) { return all.address_of(index); };
  for (std::uint64_t i = 0; i != code.founders(); ++i) {
    all.plain_newborns.push_back(plain_founder(code, i, address_of));
  }
  if (code.world) {
    const auto put = [&](kind role, const std::vector<point>& positions) {
      for (std::size_t i = 0; i != positions.size(); ++i) {
        all.add(founder(code, role, i, code.founders(), address_of), positions[i]);
      }
    };
    put(code.world->ground, code.world->positions());
    put(kind::mite, code.world->mites);
    put(kind::bee, code.world->bees);
    start_newborns(all);
    come_to_rest(all);
  }
  all.mark = {all.mark.round + 1, 0};
  for (std::uint64_t i = 0; i != code.founders(); ++i) {
    all.post({{0, ++all.last_id}, {}, address_of(i), 0, false, {}},
             ping{value_limit, address_of(code.founders() - 1 - i)});
  }
}

void take_census(universe& all) {
  for (auto& [name, one] : all.actors) {
    if (one.is_killed) continue;
    all.show.book->write(one.me, {all.code.last_step(), trigger::census, one.position});
    all.result.totals.actors += 1;
    all.result.totals.waiting += one.waiting.size();
  }
}

}  // namespace

interpretation interpret(const production& show, const diary& engine) {
  universe all{show, engine};
  set_up(all);
  for (; all.now <= all.code.last_step(); ++all.now) {
    take_turns(all);
    if (!all.code.world) continue;
    for (const collective_call& call : all.code.world->script) {
      if (all.now != 0) make_call(all, call);
    }
    come_to_rest(all);
  }
  take_census(all);
  return all.result;
}

}  // namespace throng::test::reference
