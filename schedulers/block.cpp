#include "throng/schedulers/block.hpp"

#include <algorithm>

namespace throng::detail {

tick block::next_turn(tick soonest) const {
  return std::min({mail.has_undelayed() ? soonest : never, mail.next_delayed(),
                   away ? away->next_timeout : clocks.next_due()});
}

block::absence block::leave_word() const {
  return {population(),    clocks.next_due(),       is_deserted(),
          !abroad.empty(), land ? land->news() : 0, land ? land->awaited() : 0,
          places()};
}

block block::extract(seat_id seat, block_id id) {
  block migrant{{.id = id,
                 .active = identity.active,
                 .chance_origin = identity.chance_origin + seat,
                 .origin = address_of(identity.id, seat),
                 .pinned = true}};
  const occupant actor = actors.find(seat);
  byte_buffer fields;
  actor.type->save(actor.actor, 1, fields);
  byte_reader saved{fields.data(), fields.size()};
  actor.type->load(migrant.actors.add(*actor.type, 0), 1, saved);
  migrant.messages_waiting = hand_over(slot_of(seat), migrant, 0);
  messages_waiting -= migrant.messages_waiting;

  actors.remove(slot_of(seat));
  births.vacate(seat);
  return migrant;
}

std::uint64_t block::hand_over(slot_id slot, block& heir, seat_id seat) {
  clocks.hand_over(slot, heir.clocks, seat);
  const auto bound = bonds.release(slot);
  if (!bound) return 0;
  bound->waiting.for_each([seat](const letter& kept) { store_bytes(kept.record.data(), seat); });
  return (heir.bonds.of(seat) = std::move(*bound)).waiting.size();
}

void block::lay_ground() {
  land = identity.plan->make_ground(identity.id, actors.in_slot(0).actor);
}

void block::thin_out() {
  actors.thin_out();
  births.thin_out(actors.size());
  // Timers come and go, so these tables are only judged when the block itself is nearly empty.
  if (actors.size() > block_size / 64) return;
  clocks.thin_out();
  bonds.thin_out();
}

block_image block::save() {
  block_image image = save_without_mail();
  mail.save(image);
  return image;
}

void block::save(const stower& overflow, function_ref<void(block_image&)> take) {
  block_image image = save_without_mail();
  const auto hand_over = [&] { take(image); };
  mail.save(image, overflow, hand_over);
  hand_over();
}

block_image block::save_without_mail() {
  block_image image;
  image.bytes.reserve(footprint());
  image.put(messages_sent, unstarted, births, reserved);
  actors.save(image);
  clocks.save(image);
  bonds.save(image);
  abroad.save(image);
  if (land) land->save(image.bytes);
  return image;
}

block block::load(const block_identity& identity, const block_image& image, tick now) {
  image_reader in{image};
  block loaded{identity};
  in.get(loaded.messages_sent, loaded.unstarted, loaded.births, loaded.reserved);
  loaded.actors.load(in);
  loaded.clocks.load(in, now);
  loaded.messages_waiting = loaded.bonds.load(in);
  loaded.abroad.load(in);
  if (identity.plan != nullptr) {
    loaded.lay_ground();
    loaded.land->load(in.bytes);
  }
  if (in.bytes.left != 0) loaded.mail.load(in);
  return loaded;
}

}  // namespace throng::detail
