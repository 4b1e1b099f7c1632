#include <algorithm>

#include <fmt/format.h>

#include "throng/actors/post.hpp"
#include "throng/schedulers/turn.hpp"
#include "throng/support/errors.hpp"

namespace throng::detail {
namespace {

/// Under the real clock, so that a busy block neither starves others nor holds back its own mail.
constexpr std::size_t messages_per_turn = 4096;

bool is_down(const run_header& run) {
  return (run.flags & notice_flag) != 0 && run.type == &state_type_of<down>;
}

header header_of(const run_header& run, const std::byte* record) {
  header read;
  read_header(read, run, record);
  return read;
}

}  // namespace

void turn::deliver_mail() {
  if (when_.origin) {
    // An active actor may block in any handler, so what each has sent leaves before the next.
    block_->mail.take_some(when_.now, block_->identity.active ? 1 : messages_per_turn, due_mail_,
                           rules_.overflow);
  } else {
    block_->mail.take_step(when_.now, due_mail_, rules_.overflow);
  }

  if (is_service_block(block)) {
    for (parcel& each : due_mail_) route_to_services(each);
  }
  if (rules_.rank && !due_mail_.empty()) {
    order_.deliver(due_mail_, fan_, *this, block_->actors, rules_,
                   [this](const run_header& run, const std::byte* record, seat_id receiver) {
                     deliver_one(run, record, receiver);
                   });
  }
  // Those on disk come back one at a time, however many have piled up.
  for (const parcel& each : due_mail_) {
    each.with_runs([this](std::span<const std::byte> runs) {
      for (delivery at = delivery::before(runs, fan_, step); at.open_run();) {
        if ((at.run.flags & broadcast_flag) != 0) {
          for (; !at.done(); at.next += at.run.record_size) deliver_broadcast(at.run, at.next);
        } else if (!rules_.rank) {
          deliver_run(at);
        }
      }
    });
  }
  // Freed before timeouts send more, which can then have the same memory.
  due_mail_.clear();
}

void turn::deliver_run(delivery& at) {
  if (!needs_care(at.run)) {
    deliver(at);
  } else {
    for (; !at.done(); at.advance()) deliver_one(at.run, at.next, at.receiver());
  }
}

/// Whether such mail has to be delivered one by one.
bool turn::needs_care(const run_header& run) const {
  return is_down(run) || is_service_block(block) || log_.wants(activity::process) ||
         ((run.flags & reply_flag) != 0 && rules_.can_lose_spaces());
}

/// Returns whether a case took every message.
bool turn::deliver(delivery& at) {
  bool all_taken = true;
  std::uint64_t bounced = 0;
  while (!at.done()) {
    if (const occupant receiver = block_->actors.find(at.receiver())) {
      const outcome result = offer(receiver, at);
      if (result == outcome::passed) continue;
      if (result == outcome::eventful) {
        conclude(at.receiver());
      } else {
        keep_waiting(at);
        all_taken = false;
      }
    } else if (block_->reserved.has(at.receiver())) {
      keep_waiting(at);
      all_taken = false;
    } else {
      bounce(at.run, at.next, at.receiver());
      ++bounced;
      all_taken = false;
    }
    at.advance();
  }
  report_->change.messages += at.copies - bounced;
  return all_taken;
}

void turn::deliver_one(const run_header& run, const std::byte* record, seat_id receiver) {
  if (rules_.can_lose_spaces() && !note_answer(run, record, receiver)) return;
  const seat_id way = receiver - (load_bytes<seat_id>(record) & ~envelope::multicast);
  delivery at = delivery::of_one(run, record, {&way, 1}, step);
  if (is_service_block(block) && log_.wants(activity::service)) {
    log_.write(activity::service, actor_in(receiver), behavior_name(receiver),
               fmt::format("{} from {}", run.type->name(), to_string(sender_of(run, record))));
  }
  if (!is_down(run)) {
    deliver(at);
    return;
  }
  // A watcher that has since called unwatch hears nothing.
  const address deceased = sender_of(run, record);
  const bool unwanted =
      block_->actors.find(receiver) && !block_->bonds.of(slot_of(receiver)).watched.erase(deceased);
  const bool taken = !unwanted && deliver(at);
  if ((run.flags & alarm_flag) != 0) report_->verdicts.push_back({deceased, taken});
}

outcome turn::offer(const occupant& receiver, delivery& at) {
  const deliver_function cases = receiver.type->deliverer(at.run.type);
  if (cases == nullptr) return outcome::unmatched;
  const std::byte* record = at.next;
  const std::size_t log_position = log_.end();
  answered = false;
  const outcome result =
      guarded([&] { return cases(*this, block_->actors.seating_of(receiver), at); });

  if (result != outcome::unmatched && log_.wants(activity::process)) {
    log_.write(activity::process, actor_in(receiver.seat), receiver.type->name(),
               fmt::format("{} from {}", at.run.type->name(), to_string(sender_of(at.run, record))),
               log_position);
  }
  if (result == outcome::eventful && (at.run.flags & needs_reply_flag) != 0 && !answered) {
    const header request = header_of(at.run, at.next);
    refuse(at.receiver(), {request.sender, request.id}, dying_);
  }
  return result;
}

/// Offers the letters after number `offered` until a case takes one, and says whether one did.
bool turn::offer_waiting(const occupant& receiver, std::uint64_t& offered) {
  ties* bound = block_->bonds.find(slot_of(receiver.seat));
  if (bound == nullptr) return false;
  while (const letter* next = bound->waiting.next_after(offered, receiver.type)) {
    offered = next->number;
    delivery at = delivery::of_one(next->run, next->record.data(), {}, next->time);
    if (offer(receiver, at) == outcome::unmatched) continue;
    bound->waiting.remove(*next);
    --waiting;
    if (receiver.type->reads_itself) offered = 0;
    return true;
  }
  return false;
}

void turn::keep_waiting(const delivery& at) {
  const seat_id receiver = at.receiver();
  waiting_mail& letters = block_->bonds.of(slot_of(receiver)).waiting;
  if (letters.size() >= rules_.options.max_waiting) {
    throw run_error(describe(
        receiver, fmt::format("no case matches a {}, and {} messages wait already (max-waiting)",
                              at.run.type->name(), letters.size())));
  }
  letter kept{at.run, at.time};
  kept.record.put(at.next, at.run.record_size);
  store_bytes(kept.record.data(), receiver);
  letters.add(std::move(kept));
  ++waiting;
}

void turn::bounce(const run_header& run, const std::byte* record, seat_id receiver) {
  ++report_->change.dead_letters;
  const header lost = header_of(run, record);
  if (lost.needs_reply) refuse(receiver, {lost.sender, lost.id}, true);
}

void turn::refuse(seat_id debtor, const promise& debt, bool died) {
  post<reply_flag | notice_flag>(*this, debtor, debt.asker, debt.request, no_reply{died});
}

void turn::owe(seat_id debtor, const promise& debt, bool needs_reply) {
  block_->bonds.of(slot_of(debtor)).debts.insert({debt, needs_reply});
}

bool turn::redeem(seat_id debtor, const promise& debt) {
  ties* bound = block_->bonds.find(slot_of(debtor));
  return bound != nullptr &&
         (bound->debts.erase({debt, true}) || bound->debts.erase({debt, false}));
}

}  // namespace throng::detail
