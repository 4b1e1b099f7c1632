#include <stdexcept>

#include "throng/actors/type_registry.hpp"
#include "throng/schedulers/notices.hpp"
#include "throng/schedulers/turn.hpp"

// What a turn does because its block is a tile of a world.
namespace throng::detail {

void turn::visit(detail::block& tile, const moment& when, turn_report& report,
                 function_ref<void()> work) noexcept {
  try {
    prepare(tile, when, report);
    tile.clocks.catch_up(when.now);
    inhabit(work);
    cargo_out.pack(report.cargo_out);
  } catch (...) {
    report.error = std::current_exception();
  }
}

void turn::inhabit(function_ref<void()> work) {
  const std::size_t earlier_parcels = report_->parcels.size();
  report_->change.actors -= block_->land->population();
  work();
  end();
  report_->change.actors += block_->land->population();
  for (parcel& sent : std::span{report_->parcels}.subspan(earlier_parcels)) name_senders(sent);
}

/// Agents send from their seats, as any actor does, which keeps them off the path of plain mail.
/// Here their own addresses go in.
void turn::name_senders(parcel& sent) const {
  const bool was_stowed = sent.is_stowed();
  sent.recall();
  parcel named{sent.to(), sent.kind()};
  sent.for_each_record([&](run_header run, const std::byte* record) {
    const auto from = load_bytes<envelope>(record).from;
    if (run.origin != origin || !is_agent(from)) return named.append(run, record);
    const std::uint64_t sender = actor_in(from).bits;
    run.origin = {sender - static_cast<seat_id>(sender)};
    named.append_from(static_cast<seat_id>(sender), run, record);
  });
  sent = std::move(named);
  if (was_stowed) rules_.overflow(sent);
}

void turn::require_mailbox(seat_id seat) const {
  if (block_->land && seat == seatless) throw_no_mailbox();
}

void throw_no_mailbox() {
  throw std::logic_error(
      "an agent that asks, watches or sets a timeout needs a mailbox: give its type cases or a "
      "timeout");
}

void turn::announce(seat_id seat, address whereabouts) {
  const address agent = actor_in(seat);
  post_control(mail, block_of(agent), {seat_of(agent), 0, 0}, resettled{whereabouts});
}

void turn::announce_wait(address agent) {
  post_control(mail, block_of(agent), {seat_of(agent), seatless, 0}, resettled{at_the_door});
}

void* turn::add_places(const behavior_type& type, slot_id count) {
  const slot_id first = block_->actors.slot_count();
  block_->actors.add(type, first, count);
  block_->clocks.join_beat(rules_.ticks(type.period), first, count);
  return block_->actors.in_slot(0).actor;
}

void turn::count_mail(std::uint64_t delivered, std::uint64_t to_the_dead) {
  report_->change.messages += delivered;
  report_->change.dead_letters += to_the_dead;
}

void turn::seat_newborn(const behavior_type& type, seat_id seat) {
  block_->actors.add(type, seat);
  block_->clocks.join_beat(rules_.ticks(type.period), seat, 1);
  announce(seat, address_in(seat));
}

void turn::unseat(seat_id seat, byte_buffer& luggage) {
  detail::block alone{};
  waiting -= block_->hand_over(seat, alone, 0);
  block_->actors.remove(seat);
  block_image image;
  alone.clocks.save(image);
  alone.bonds.save(image);
  encode(luggage, std::uint64_t{image.types.size()});
  for (const state_type* type : image.types) encode(luggage, id_of(type));
  encode(luggage, std::uint64_t{image.bytes.size()});
  luggage.put(image.bytes.data(), image.bytes.size());
}

void turn::seat_arrival(const behavior_type& type, seat_id seat, byte_reader& luggage) {
  block_image image;
  for (const type_id id : decoded<std::vector<type_id>>(luggage)) {
    image.types.push_back(type_with_id(id));
  }
  const auto size = decoded<std::uint64_t>(luggage);
  image.bytes.put(luggage.take(size), size);
  image_reader in{image};
  detail::block alone{};
  alone.clocks.load(in, when_.now);
  alone.clocks.postpone(0, when_.now + 1);  // It may have waited to be admitted.
  alone.bonds.load(in);

  block_->actors.add(type, seat);
  waiting += alone.hand_over(0, *block_, seat);
  announce(seat, address_in(seat));
}

void turn::fail(seat_id seat) {
  note_failure();
  conclude(seat);
}

}  // namespace throng::detail
