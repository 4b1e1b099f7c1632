#include "throng/spaces/real_time/relay.hpp"
#include "throng/spaces/wire.hpp"

// A migrant's mail goes to its home, which forwards it. To move, the migrant asks its home to hold
// the mail, and waits for an echo: then it has all that was forwarded, and all that it sent from
// here has been taken. It travels through its home, which sends the held mail after it. So mail to
// it and from it keeps its order.

namespace throng::detail {

void relay::take_departures(resident& block) {
  const auto departures = std::exchange(block.report.departures, {});
  if (block.state.identity.is_migrant()) {
    if (!departures.empty()) set_off(block, departures.front().space);
    return;
  }
  const auto migrants = stage_.split_off(block, departures, now_);
  for (std::size_t index = 0; index != migrants.size(); ++index) {
    resident& migrant = *migrants[index];
    const address actor = migrant.state.identity.origin;
    migrant.state.births.lease = stage_.ids().lease();
    forwarding_.add(actor, migrant.id());
    emigrants_.emplace(migrant.id(), emigrant{actor, rank_});
    set_off(migrant, departures[index].space);
  }
}

void relay::set_off(resident& migrant, std::uint32_t space) {
  const unsigned home = stage_.map().owner(block_of(migrant.state.identity.origin));
  if (!is_alive(home) || !is_alive(space % spaces_.size())) return;
  stage_.wake_at(migrant, never);
  migrant.occupied = true;
  tell(home).set_leaving(migrant.id());
  echoes_.after_next([this, &migrant, home, space] {
    migrant.vacate();
    if (!mourn(migrant)) return;
    if (is_alive(home)) {
      wire::Voyage& voyage = *tell(home).mutable_voyage();
      *voyage.mutable_block() = pack(migrant.state);
      voyage.set_space(space % spaces_.size());
    }
    for (auto& entry : losses_) entry.second.untold.erase(migrant.id());
    stage_.remove(migrant);
  });
}

void relay::pass_on(wire::Voyage& voyage) {
  emigrant& moving = emigrants_.at(voyage.block().id());
  moving.space = is_alive(voyage.space()) ? voyage.space() : rank_;
  moving.is_under_way = false;
  if (moving.space == rank_) {
    welcome(voyage.block());
  } else {
    *tell(moving.space).mutable_arrival() = std::move(*voyage.mutable_block());
  }
  for (parcel& mail : std::exchange(moving.held, {})) forward(moving, std::move(mail));
}

void relay::welcome(const wire::Block& packed) {
  resident& migrant = stage_.add(unpack(packed, stage_.map()));
  stage_.schedule(migrant, now_);
  if (mourn(migrant)) tidy(migrant);
}

void relay::forward(emigrant& to, parcel mail) {
  if (!is_alive(to.space)) {
    stage_.counts().dead_letters += mail.message_count();
  } else if (to.is_under_way) {
    to.held.push_back(std::move(mail));
  } else if (to.space == rank_) {
    stage_.post(std::move(mail), now_);
  } else {
    *tell(to.space).mutable_parcel() = pack(mail);
  }
}

/// A dead migrant's block answers for it until its home has taken over.
bool relay::lingers(resident& migrant) {
  const block_identity& identity = migrant.state.identity;
  if (!identity.is_migrant() || !migrant.state.is_deserted()) return false;
  const auto [entry, is_news] = dead_migrants_.try_emplace(identity.id, false);
  if (is_news) {
    const unsigned home = stage_.map().owner(block_of(identity.origin));
    const auto retire = [this, id = identity.id] {
      resident* block = stage_.find(id);
      if (block == nullptr) return;
      dead_migrants_[id] = true;
      tidy(*block);
    };
    // Until its last words have arrived, it must count as lost if this space is.
    echoes_.after_next([this, home, retire, id = identity.id] {
      if (is_alive(home)) tell(home).set_deceased(id);
      echoes_.after_next(retire);
    });
  }
  return !entry->second;
}

}  // namespace throng::detail
