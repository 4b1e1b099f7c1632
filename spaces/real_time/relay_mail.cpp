#include "throng/spaces/real_time/relay.hpp"
#include "throng/spaces/wire.hpp"

namespace throng::detail {

void relay::conclude(resident& block, tick now) {
  now_ = now;
  turn_report& report = block.report;
  block.vacate();
  stage_.recount(block);
  for (const verdict& answer : report.verdicts) {
    tell_peers([&](wire::Item& item) { *item.mutable_verdict() = pack(answer); });
  }
  stage_.account(report);

  for (const founding& news : report.foundings) {
    const unsigned owner = stage_.map().owner(news.id);
    if (owner == rank_) {
      stage_.found(news);
    } else if (is_alive(owner)) {
      *tell(owner).mutable_founding() = pack(news);
    }
  }
  const bool has_mailed_the_lost = route(report.parcels);
  for (const parcel& mail : report.broadcasts) {
    tell_peers([&](wire::Item& item) { *item.mutable_broadcast() = pack(mail); });
    broadcast(mail);
  }
  for (const parcel& mail : report.local_broadcasts) stage_.post_to_all(mail, now);
  report.clear_mail();
  stage_.schedule(block, now);

  const bool is_untold = std::ranges::any_of(
      losses_, [&](const auto& entry) { return entry.second.untold.contains(block.id()); });
  const bool has_new_debtors = std::exchange(report.has_new_debtors, false);
  if (!(has_mailed_the_lost || is_untold || has_new_debtors) || mourn(block)) {
    take_departures(block);
    tidy(block);
  }
  flush();
}

/// Sends each parcel to its block's space. Returns whether any may have been for a lost actor.
bool relay::route(std::vector<parcel>& parcels) {
  gauges& meters = stage_.meters();
  bool is_any_lost = false;
  std::erase_if(parcels, [&](const parcel& mail) {
    const unsigned owner = stage_.map().owner(mail.to());
    is_any_lost = is_any_lost || !is_alive(owner) || is_stray_block(mail.to());
    (owner == rank_ ? meters.local_messages : meters.remote_messages) += mail.message_count();
    if (owner == rank_) return false;
    if (is_alive(owner)) {
      *tell(owner).mutable_parcel() = pack(mail);
    } else {
      stage_.counts().dead_letters += mail.message_count();
    }
    return true;
  });
  deliver(parcels);
  return is_any_lost;
}

void relay::post_between_runs(std::vector<parcel> mail) {
  std::erase_if(mail,
                [this](const parcel& each) { return stage_.map().owner(each.to()) != rank_; });
  deliver(mail);
}

void relay::deliver(std::vector<parcel>& parcels) {
  forwarding_.readdress(parcels, rules_.overflow);
  for (parcel& mail : parcels) {
    if (const auto away = emigrants_.find(mail.to()); away != emigrants_.end()) {
      forward(away->second, std::move(mail));
    } else {
      post(std::move(mail));
    }
  }
}

/// A migrant gets it from its home like other mail, and so once, wherever it is.
void relay::broadcast(const parcel& mail) {
  stage_.post_to_all(mail, now_, false);
  for (auto& [block, away] : emigrants_) forward(away, mail.copy_for(block));
}

void relay::post(parcel mail) {
  const block_id to = mail.to();
  if (stage_.find(to) == nullptr) {
    if (is_service_block(to)) {
      stage_.found({to, founding::services});
    } else if (!spaces_.peers().empty()) {
      // Its address may have come here by a faster way than its founding.
      if (!unclaimed_.contains(to)) echoes_.after_next([this, to] { release_held(to); });
      unclaimed_[to].push_back(std::move(mail));
      return;
    }
  }
  stage_.post(std::move(mail), now_);
}

void relay::release_held(block_id block) {
  auto held = unclaimed_.extract(block);
  if (!held) return;
  for (parcel& mail : held.mapped()) stage_.post(std::move(mail), now_);
}

void relay::tidy(resident& block) {
  if (block.occupied || lingers(block)) return;
  id_lease& lease = block.state.births.lease;
  if (block.state.is_spent()) {
    stage_.ids().give_back(lease);
    dead_migrants_.erase(block.id());
    stage_.remove(block);
  } else if (!block.state.is_ghost() && lease.is_low()) {
    lease = stage_.ids().lease();
  }
}

}  // namespace throng::detail
