#include "throng/spaces/checkpoints/audit.hpp"

#include <algorithm>
#include <vector>

#include "throng/actors/damage.hpp"

namespace throng::detail {
namespace {

void audit_beats(const block& state) {
  const slot_set members = state.clocks.beating();
  for (slot_id slot = members.next(0); slot != no_slot; slot = members.next(slot + 1)) {
    require_intact(static_cast<bool>(state.actors.in_slot(slot)));
  }
}

void audit_waiting_mail(const block& state) {
  state.bonds.for_each([&](slot_id slot, const ties& bound) {
    bound.waiting.for_each([&](const letter& kept) {
      const auto to = load_bytes<seat_id>(kept.record.data());
      require_intact(to < seat_limit && state.actors.slot_of(to) == slot);
    });
  });
}

}  // namespace

void audit(const block& state) {
  require_intact(state.identity.id < block_id_limit);
  const brood& open = state.births.open_brood;
  require_intact(open.id < block_id_limit && open.size <= block_size);
  if (state.land) {
    require_intact(state.identity.origin == address_of(state.identity.id, 0) && !state.is_ghost());
    state.land->audit(state.actors);
  } else {
    state.actors.for_each_run(
        [](const occupant& first, slot_id) { require_intact(!first.type->needs_ground); });
  }
  audit_beats(state);
  audit_waiting_mail(state);
}

void audit_numbers(stage& blocks, const id_lease& directors) {
  for (const atlas::stretch& laid : blocks.map().populations()) {
    for (block_id id = laid.first; laid.plan != nullptr && id != laid.first + laid.count; ++id) {
      require_intact(blocks.owns(id) == (blocks.find(id) != nullptr));
    }
  }

  std::vector<id_lease> claims = blocks.ids().returned();
  claims.push_back(directors);
  claims.push_back({blocks.ids().peek(), first_service_block});
  for (const resident* each : blocks.residents()) {
    if (each->state.is_ghost()) continue;
    claims.push_back({each->id(), each->id() + 1});
    claims.push_back(each->state.births.lease);
  }
  std::erase_if(claims, [](const id_lease& claim) { return claim.next == claim.end; });
  std::ranges::sort(claims, {}, &id_lease::next);
  for (block_id free_from = 0; const auto [next, end] : claims) {
    require_intact(free_from <= next && next < end && end <= block_id_limit);
    free_from = end;
  }
}

}  // namespace throng::detail
