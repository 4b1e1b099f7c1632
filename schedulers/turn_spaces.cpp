#include <stdexcept>

#include <fmt/format.h>

#include "throng/actors/sealed.hpp"
#include "throng/schedulers/notices.hpp"
#include "throng/schedulers/turn.hpp"

// What a turn does because there are spaces: migration, services, and readiness for a loss.

namespace throng::detail {

void turn::migrate(seat_id actor, std::uint32_t to) {
  if (block_->identity.area.grid != nullptr || is_service_block(block)) {
    throw std::logic_error("a service, or an actor on a grid, cannot migrate");
  }
  migrating_[actor] = to;
}

void turn::report_departures() {
  for (const auto& [seat, to] : migrating_) {
    const bool is_there = rules_.options.clock == clock_kind::real && to % space_count == space;
    if (is_there || !block_->actors.find(seat)) continue;
    const block_id migrant = block_->identity.is_migrant() ? block : take_block_id({});
    report_->departures.push_back({seat, migrant, to});
    if (log_.wants(activity::service)) {
      log_.write(activity::service, actor_in(seat), behavior_name(seat),
                 fmt::format("migrates to space {}", to));
    }
  }
}

void turn::forward(seat_id from, std::span<const address> to, const header& as,
                   const sealed& content) {
  const state_type* type = type_with_id(content.type);
  const unsigned flags = as.needs_reply ? needs_reply_flag : 0;
  const foreign_record message{as, flags, type, content.bytes};
  for (auto next = to.begin(); next != to.end(); answered = true) {
    parcel passed{block_of(*next), mail_class::prompt};
    passed.reserve(sizeof(run_header) + content_offset(reply_flag) + content.bytes.size());
    for (; next != to.end() && block_of(*next) == passed.to(); ++next) {
      message.append_to(passed, seat_of(*next));
      if (log_.wants(activity::send)) sent(from, passed.to(), seat_of(*next), {type, 0, flags});
    }
    mail.add(passed);
  }
  if (!as.needs_reply || to.empty() || !rules_.can_lose_spaces()) return;
  post_control(mail, block_of(as.sender), {seat_of(as.sender), from, 0},
               request_forwarded{as.id, {to.begin(), to.end()}});
}

void turn::broadcast(const header& as, const sealed& content, bool everywhere) {
  auto& broadcasts = everywhere ? report_->broadcasts : report_->local_broadcasts;
  const foreign_record message{as, broadcast_flag, type_with_id(content.type), content.bytes};
  message.append_to(broadcasts.emplace_back(0, mail_class::prompt), envelope::multicast);
}

void turn::deliver_broadcast(run_header run, const std::byte* record) {
  run.flags &= static_cast<std::uint16_t>(~broadcast_flag);
  std::vector<seat_id> audience;
  block_->actors.for_each_run([&](const occupant& first, slot_id count) {
    if (first.type->deliverer(run.type) == nullptr) return;
    for (slot_id i = 0; i != count; ++i) audience.push_back(first.seat + i);
  });
  delivery at = delivery::of_one(run, record, audience, step);
  if (!audience.empty()) deliver_run(at);
}

/// Mail to the space's own actor goes to the first service that has a case for it.
void turn::route_to_services(parcel& requests) const {
  parcel routed{block, mail_class::prompt};
  requests.for_each_record([&](const run_header& run, const std::byte* record) {
    auto to = load_bytes<seat_id>(record);
    if (address_of(block, to) == outsider && rules_.tell_outsider) {
      rules_.tell_outsider(run, record);
      if ((run.flags & needs_reply_flag) == 0) return;  // A request goes on, to be refused.
    }
    for (slot_id slot = 1; to == 0 && slot < block_->actors.slot_count(); ++slot) {
      const occupant provider = block_->actors.in_slot(slot);
      if (provider && provider.type->deliverer(run.type) != nullptr) to = provider.seat;
    }
    routed.append_for(to, run, record);
  });
  if (requests.is_stowed()) rules_.overflow(routed);
  requests = std::move(routed);
}

void turn::note_requests() {
  for (const parcel& sent : report_->parcels) {
    sent.for_each_record([&](const run_header& run, const std::byte* record) {
      const auto cover = load_bytes<envelope>(record);
      const bool is_request = (run.flags & needs_reply_flag) != 0 && cover.to < seat_limit;
      const bool is_forwarded = cover.order == 0;
      if (!is_request || is_forwarded || !block_->actors.find(cover.from)) return;
      block_->bonds.of(slot_of(cover.from))
          .asked.ask(mail.id_of(cover.order), address_of(sent.to(), cover.to));
    });
  }
}

void turn::note_forwarded(seat_id asker, address by, byte_reader content) {
  if (!block_->actors.find(asker)) return;
  const auto [request, to] = decoded<request_forwarded>(content);
  block_->bonds.of(slot_of(asker)).asked.note_forwarded(request, by, to);
  report_->has_new_debtors = true;
}

/// Returns whether the message should be delivered.
bool turn::note_answer(const run_header& run, const std::byte* record, seat_id asker) {
  if ((run.flags & reply_flag) == 0) return true;
  const bool is_real = (run.flags & loss_flag) == 0;
  ties* bound = block_->actors.find(asker) ? block_->bonds.find(slot_of(asker)) : nullptr;
  if (bound == nullptr) return is_real;
  header answer;
  read_header(answer, run, record);
  return is_real ? bound->asked.take_answer(answer.in_reply_to, answer.sender)
                 : bound->asked.take_loss(answer.in_reply_to, answer.sender);
}

}  // namespace throng::detail
