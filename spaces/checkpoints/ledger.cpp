#include "throng/spaces/checkpoints/ledger.hpp"

#include "throng/actors/damage.hpp"

namespace throng::detail {

void save_ledger(stage& blocks, lockstep& barrier, saved::Ledger& ledger) {
  const totals counts = barrier.counts();
  saved::Ledger::Totals& sums = *ledger.mutable_totals();
  sums.set_actors(counts.actors);
  sums.set_messages(counts.messages);
  sums.set_dead_letters(counts.dead_letters);
  sums.set_waiting(counts.waiting);
  sums.set_failures(counts.failures);

  ledger.set_next_block_id(blocks.ids().peek());
  for (const id_lease& returned : blocks.ids().returned()) {
    saved::Ledger::Lease& lease = *ledger.add_returned_leases();
    lease.set_next(returned.next);
    lease.set_end(returned.end);
  }
  for (const auto& [actor, block] : barrier.migrants().all()) {
    saved::Ledger::Migrant& migrant = *ledger.add_migrants();
    migrant.set_address(actor.bits);
    migrant.set_block(block);
  }
  for (const block_id block : barrier.service_blocks()) ledger.add_service_blocks(block);
  for (const auto& [actor, open] : blocks.alarms().all()) {
    saved::Ledger::Alarm& raised = *ledger.add_alarms();
    raised.set_actor(actor.bits);
    raised.set_watchers(open.watchers);
    raised.set_text(open.text);
  }
}

void restore_ledger(const saved::Ledger& ledger, bool is_first, stage& blocks, lockstep& barrier) {
  const saved::Ledger::Totals& sums = ledger.totals();
  blocks.counts() = is_first ? totals{sums.actors(), sums.messages(), sums.dead_letters(),
                                      sums.waiting(), sums.failures()}
                             : totals{};

  blocks.ids() = block_ids{ledger.next_block_id()};
  for (const auto& lease : ledger.returned_leases()) {
    blocks.ids().give_back({lease.next(), lease.end()});
  }
  blocks.map().forget_all();
  for (const auto& named : ledger.placements()) blocks.map().place(named.block(), named.space());
  barrier.migrants() = {};
  for (const auto& migrant : ledger.migrants()) {
    require_intact(migrant.block() < block_id_limit);
    barrier.migrants().add({migrant.address()}, migrant.block());
  }
  barrier.service_blocks() = {ledger.service_blocks().begin(), ledger.service_blocks().end()};
  blocks.alarms() = {};
  for (const auto& raised : ledger.alarms()) {
    blocks.alarms().raise({{raised.actor()}, raised.watchers(), raised.text()});
  }
}

}  // namespace throng::detail
