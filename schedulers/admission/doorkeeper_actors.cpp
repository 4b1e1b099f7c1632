#include <algorithm>
#include <functional>
#include <map>

#include "throng/schedulers/admission/doorkeeper.hpp"
#include "throng/schedulers/notices.hpp"

// A birth is mail, so the doorkeeper takes it out of its parcel and posts it again later.
namespace throng::detail {
namespace {

std::vector<std::byte> copy_of(std::span<const std::byte> bytes) {
  return {bytes.begin(), bytes.end()};
}

}  // namespace

void doorkeeper::screen_births(parcel& mail) {
  parcel screened{mail.to(), mail.kind()};
  mail.for_each_record([&](const run_header& run, const std::byte* record) {
    if ((run.flags & birth_flag) == 0) return screened.append(run, record);
    const auto seat = load_bytes<seat_id>(record);
    const byte_reader fields = content_of(run, record);
    queue_->push(
        {mail.to(), id_of(run.type), seat, birth_flag, copy_of({fields.next, fields.left})});
    append_notice(screened, seat, {}, {}, 0, seat_reserved{});
  });
  mail = std::move(screened);
}

void doorkeeper::screen_blocks(std::span<resident* const> blocks) {
  std::uint64_t undecided = 0;
  for (resident* each : blocks) {
    stage_.recount(*each);
    undecided += each->counted;
  }
  call(undecided);
  for (resident* each : blocks) {
    const std::uint64_t free = room(undecided);
    undecided -= each->counted;
    if (each->counted <= free) continue;
    stage_.parking().hold(*each, access::write,
                          [&] { hold_back_from(each->state, static_cast<slot_id>(free)); });
    stage_.recount(*each);
  }
}

/// The block is a first population's or a migrant's, so its actors are in its first slots.
void doorkeeper::hold_back_from(block& state, slot_id first) {
  for (slot_id slot = first, end = state.actors.slot_count(); slot != end; ++slot) {
    const occupant actor = state.actors.in_slot(slot);
    block_image saved;
    actor.type->save(actor.actor, 1, saved.bytes);
    std::uint16_t flags = birth_flag;
    if (state.identity.is_migrant()) {
      flags |= return_flag;
      timers its_own;
      state.clocks.hand_over(slot, its_own, 0);
      its_own.save(saved);
    }
    queue_->push(
        {state.identity.id, id_of(actor.type), actor.seat, flags, copy_of(saved.bytes.view())});
    state.reserved.add(actor.seat);
    state.actors.remove(slot);
  }
  state.thin_out();
}

void doorkeeper::let_actors_in(tick now) {
  call();
  std::map<block_id, parcel> by_block;
  for (const entrant& each : called_) {
    if (each.is_agent()) continue;
    parcel& births =
        by_block.try_emplace(each.block, each.block, mail_class::control).first->second;
    foreign_record{{}, each.flags, type_with_id(each.behavior), each.bytes}.append_to(births,
                                                                                      each.seat);
  }
  note_peak(active() + std::erase_if(called_, std::not_fn(&entrant::is_agent)));
  for (auto& each : by_block) stage_.post(std::move(each.second), now);
  if (stage_.next_wake() == now) turned_back_ = 0;
}

}  // namespace throng::detail
