#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "throng/actors/errors.hpp"
#include "throng/schedulers/notices.hpp"
#include "throng/schedulers/thread_limits.hpp"
#include "throng/schedulers/turn.hpp"

namespace throng::detail {

// A birth is mail: the newborn's fields travel as bytes to its block, wherever that is.
void turn::take_control_mail() {
  newborns_.words.clear();
  if (std::exchange(block_->unstarted, false)) {
    block_->actors.for_each_run(
        [this](const occupant& first, slot_id count) { start(*first.type, first.seat, count); });
  }
  for (const parcel& each : block_->mail.take_control()) {
    each.for_each_record([this](const run_header& run, const std::byte* record) {
      const auto to = load_bytes<seat_id>(record);
      byte_reader content = content_of(run, record);
      if ((run.flags & birth_flag) != 0) {
        const auto& type = static_cast<const behavior_type&>(*run.type);
        type.load(block_->actors.add(type, to), 1, content);
        start(type, to, 1);
      } else if (run.type == &state_type_of<watch_change>) {
        change_watcher(to, sender_of(run, record), decoded<watch_change>(content).watches);
      } else {
        block_->births.release_from_founder(decoded<brood_released>(content).used);
      }
    });
  }
  cover_slots();
  sweep_slots(newborns_, &behavior_type::initialize);
}

void turn::start(const behavior_type& type, seat_id first, slot_id count) {
  block_->clocks.join_beat(rules_.ticks(type.period), slot_of(first), count);
  if (type.initialize != nullptr) newborns_.insert(slot_of(first), count);
}

plugger::birth turn::spawn(seat_id parent, const behavior_type& type, std::size_t size,
                           placement where) {
  if (block_->births.brood_size == block_size) release_brood();
  const bool all_active = rules_.options.threading == threading_kind::active;
  const record_form form{&type, sizeof(envelope) + size, birth_flag, mail_class::control};
  const address newborn = place_newborn(all_active ? placement::active : where);
  std::byte* record = mail.claim(block_of(newborn), {seat_of(newborn), parent, 0}, form);
  ++report_->change.actors;
  if (log_.wants(activity::spawn)) {
    log_.write(activity::spawn, address_of(block, parent), behavior_name(parent),
               fmt::format("{} as {}", to_string(newborn), type.name()));
  }
  return {newborn, record + sizeof(envelope)};
}

address turn::place_newborn(placement where) {
  if (where == placement::apart) return address_of(found(founding::apart), 0);
  if (where == placement::active) {
    require_threads(++actives_founded_, rules_.options);
    return address_of(found(founding::active), 0);
  }
  nursery& births = block_->births;
  if (const auto seat = births.take_seat()) return address_of(block, *seat);
  if (births.brood == 0) births.brood = found(founding::brood);
  return address_of(births.brood, births.brood_size++);
}

block_id turn::found(founding::kind_type kind) {
  id_lease& lease = block_->births.lease;
  if (lease.left() == 0) {
    throw resource_error(fmt::format(
        "one block can found {} others in a step: spawn fewer actors apart or active at once",
        id_lease::guaranteed));
  }
  report_->foundings.push_back({lease.next, kind});
  return lease.next++;
}

void turn::release_brood() {
  nursery& births = block_->births;
  if (births.brood == 0) return;
  post_control(mail, 0, address_of(std::exchange(births.brood, 0), 0),
               brood_released{std::exchange(births.brood_size, 0)});
}

std::byte* turn::become(seat_id actor, const behavior_type& type, std::size_t size) {
  forget_timeouts(slot_of(actor));
  block_->clocks.join_beat(rules_.ticks(type.period), slot_of(actor), 1);
  successor_ = &type;
  successor_state_.clear();
  return successor_state_.extend(size);
}

void turn::succeed(seat_id seat) {
  const behavior_type& type = *std::exchange(successor_, nullptr);
  if (log_.wants(activity::become)) {
    log_.write(activity::become, address_of(block, seat), behavior_name(seat), type.name());
  }
  block_->actors.remove(slot_of(seat));
  sweep at{block_->actors.add(type, seat), seat, seat + 1};
  byte_reader state{successor_state_.data(), successor_state_.size()};
  type.load(at.actors, 1, state);
  if (type.initialize != nullptr) call(type.initialize, at);
}

}  // namespace throng::detail
