#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "throng/schedulers/notices.hpp"
#include "throng/schedulers/thread_limits.hpp"
#include "throng/schedulers/turn.hpp"
#include "throng/support/errors.hpp"

namespace throng::detail {

// A birth is mail: the newborn's fields travel as bytes to its block, wherever that is.
void turn::take_control_mail() {
  newborns_.words.clear();
  admitted_.clear();
  if (std::exchange(block_->unstarted, false)) {
    block_->actors.for_each_run(
        [this](const occupant& first, slot_id count) { start(*first.type, first.seat, count); });
  }
  for (parcel& taken : block_->mail.take_control()) {
    // One at a time, so that a flood of births is not in memory twice.
    const parcel each = std::move(taken);
    each.for_each_record([this](const run_header& run, const std::byte* record) {
      const auto to = load_bytes<seat_id>(record);
      byte_reader content = content_of(run, record);
      if ((run.flags & birth_flag) != 0) {
        take_newborn(run, to, content);
      } else if (run.type == &state_type_of<seat_reserved>) {
        block_->reserved.add(to);
      } else if (run.type == &state_type_of<watch_change>) {
        change_watcher(to, sender_of(run, record), decoded<watch_change>(content).watches);
      } else if (run.type == &state_type_of<request_forwarded>) {
        note_forwarded(to, sender_of(run, record), content);
      } else {
        block_->births.release_from_founder(decoded<brood_released>(content).used);
      }
    });
  }
  cover_slots();
  sweep_slots(newborns_, &behavior_type::initialize);
  for (const seat_id seat : admitted_) {
    if (block_->actors.find(seat)) follow_up(seat, true);
  }
}

void turn::take_newborn(const run_header& run, seat_id seat, byte_reader content) {
  const behavior_type& type = as_behavior(*run.type);
  require_intact(seat < seat_limit && !type.needs_ground && !block_->land);
  type.load(block_->actors.add(type, seat), 1, content);
  if (block_->reserved.remove(seat) && waiting != 0) admitted_.push_back(seat);
  if ((run.flags & return_flag) == 0) return start(type, seat, 1);

  block_image luggage;
  luggage.bytes.put(content.next, content.left);
  image_reader in{luggage};
  timers its_own;
  its_own.load(in, when_.now);
  its_own.hand_over(0, block_->clocks, slot_of(seat));
}

void turn::start(const behavior_type& type, seat_id first, slot_id count) {
  block_->clocks.join_beat(rules_.ticks(type.period), slot_of(first), count);
  if (type.initialize != nullptr) newborns_.insert(slot_of(first), count);
}

plugger::birth turn::spawn(seat_id parent, const behavior_type& type, std::size_t size,
                           const destination& to) {
  const record_form form{&type, sizeof(envelope) + size, birth_flag, mail_class::control};
  const address newborn = place_newborn(to);
  std::byte* record = mail.claim(block_of(newborn), {seat_of(newborn), parent, 0}, form);
  ++report_->change.actors;
  if (log_.wants(activity::spawn)) {
    log_.write(activity::spawn, actor_in(parent), behavior_name(parent),
               fmt::format("{} as {}", to_string(newborn), type.name()));
  }
  return {newborn, record + sizeof(envelope)};
}

address turn::place_newborn(const destination& to) {
  if (to.where == placement::active || rules_.is_all_active(to.space.value_or(space))) {
    require_threads(++actives_founded_ / space_count, rules_.options);
    return address_of(found(founding::active, to.space), 0);
  }
  if (to.where == placement::apart) return address_of(found(founding::apart, to.space), 0);
  if (!to.space) {
    if (const auto seat = block_->births.take_seat()) return address_in(*seat);
  }
  brood& open = to.space ? placed_broods_[*to.space] : block_->births.open_brood;
  if (open.size == block_size) release(open);
  if (open.id == 0) open.id = found(founding::brood, to.space);
  return address_of(open.id, open.size++);
}

block_id turn::take_block_id(std::optional<std::uint32_t> in_space) {
  id_lease& lease = block_->births.lease;
  block_id id = lease.next;
  // With no barrier to spread the news, the id itself has to tell where the block is.
  if (rules_.options.clock == clock_kind::real) {
    id += (in_space.value_or(space) % space_count + space_count - id % space_count) % space_count;
  }
  if (id >= lease.end) {
    throw resource_error(
        "one block founds too many others in a turn: have fewer actors at once spawned apart, "
        "spawned active or migrated");
  }
  lease.next = id + 1;
  return id;
}

block_id turn::found(founding::kind_type kind, std::optional<std::uint32_t> in_space) {
  const block_id id = take_block_id(in_space);
  report_->foundings.push_back({id, kind, in_space});
  return id;
}

void turn::release(brood& full) {
  if (full.id == 0) return;
  const auto [id, size] = std::exchange(full, {});
  post_control(mail, id, {envelope::whole_block, 0, 0}, brood_released{size});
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
    log_.write(activity::become, actor_in(seat), behavior_name(seat), type.name());
  }
  block_->actors.remove(slot_of(seat));
  sweep at{block_->actors.add(type, seat), seat, seat + 1};
  byte_reader state{successor_state_.data(), successor_state_.size()};
  type.load(at.actors, 1, state);
  if (type.initialize != nullptr) call(type.initialize, at);
}

}  // namespace throng::detail
