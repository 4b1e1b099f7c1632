#include "throng/schedulers/notices.hpp"
#include "throng/spaces/loss_error.hpp"
#include "throng/spaces/real_time/relay.hpp"
#include "throng/support/errors.hpp"

// Space 0 decides who is lost, so that two spaces with a cut link between them do not both go on.
// Each home then lists its migrants who were there, each space tells its actors, and space 0 fails
// the run if nobody was watching.

namespace throng::detail {

void relay::suspect(unsigned peer, const std::string& cause) {
  // Space 0 may be going on with the others, and then this failure must not reach them.
  if (peer == 0) spaces_.fall_silent();
  if (peer == 0 || is_over_) throw loss_error(cause);
  wire::Loss& news = *tell(0).mutable_suspect();
  news.set_space(peer);
  news.set_cause(cause);
}

void relay::take_loss(unsigned sender, const wire::Item& item) {
  if (item.has_suspect() && spaces_.is_peer(item.suspect().space())) {
    expel(item.suspect());
    tell_peers([&](wire::Item& order) { *order.mutable_expel() = item.suspect(); });
  } else if (item.has_expel()) {
    expel(item.expel());
  } else if (item.has_strays()) {
    loss& lost = losses_[item.strays().space()];
    for (const std::uint64_t bits : item.strays().strays()) lost.strays.insert({bits});
    lost.listed_by.insert(sender);
  } else if (item.has_mourned()) {
    loss& lost = losses_[item.mourned().space()];
    ++lost.rounds_heard[sender];
    lost.is_watched = lost.is_watched || item.mourned().is_watched();
  }
}

void relay::expel(const wire::Loss& news) {
  spaces_.expel(news.space());
  outgoing_[news.space()].Clear();
  losses_[news.space()].cause = news.cause();

  wire::Loss list;
  list.set_space(news.space());
  for (auto& [block, away] : emigrants_) {
    if (away.space != news.space()) continue;
    list.add_strays(away.actor.bits);
    for (parcel& mail : std::exchange(away.held, {})) forward(away, std::move(mail));
  }
  tell_all([&](wire::Item& item) { *item.mutable_strays() = list; });
}

void relay::advance_losses() {
  for (auto& entry : losses_) {
    loss& lost = entry.second;
    const auto has_listed = [&](unsigned space) { return lost.listed_by.contains(space); };
    if (!lost.is_announced && holds_for_all(has_listed)) {
      lost.is_announced = true;
      const auto all = stage_.residents();
      for (resident* block : std::vector(all.begin(), all.end())) {
        lost.untold.insert(block->id());
        if (!block->occupied) mourn(*block);
      }
    }
    if (lost.is_announced && lost.untold.empty()) seek_watchers(entry.first, lost);
  }
}

void relay::seek_watchers(unsigned space, loss& lost) {
  const auto is_level = [&](unsigned other) {
    return lost.rounds_heard[other] >= lost.rounds_sent;
  };
  if (!holds_for_all(is_level)) return;
  if (lost.rounds_sent == loss::rounds) {
    if (rank_ != 0 || lost.is_watched) return;
    throw loss_error(*lost.cause + " (no actor was watching it)");
  }
  ++lost.rounds_sent;
  wire::Loss report;
  report.set_space(space);
  report.set_is_watched(lost.is_watched);
  tell_all([&](wire::Item& item) { *item.mutable_mourned() = report; });
}

bool relay::is_stray_block(block_id block) const {
  return std::ranges::any_of(losses_, [block](const auto& entry) {
    const auto first = entry.second.strays.lower_bound(address_of(block, 0));
    return first != entry.second.strays.end() && block_of(*first) == block;
  });
}

/// Tells a block's actors of those they watch or have asked who are lost. Telling twice does no
/// harm. A migrant is lost with its home: then the block is removed, and false is returned.
bool relay::mourn(resident& block) {
  const block_identity& identity = block.state.identity;
  bool is_homeless = false;
  for (auto& entry : losses_) {
    loss& lost = entry.second;
    if (!lost.is_announced) continue;
    const auto is_lost = [&](address actor) {
      return stage_.map().owner(block_of(actor)) == entry.first || lost.strays.contains(actor);
    };
    const bool is_news = lost.untold.erase(block.id()) != 0;
    is_homeless = is_homeless || (identity.is_migrant() && is_lost(identity.origin));

    parcel notices{block.id(), mail_class::prompt};
    block.state.bonds.for_each([&](slot_id slot, const ties& bound) {
      const seat_id seat = block.state.actors.in_slot(slot).seat;
      for (const auto& [request, asked] : bound.asked.owed()) {
        if (!asked || !is_lost(asked)) continue;
        append_notice(notices, seat, asked, request, loss_flag, no_reply{true});
        if (is_news) block.state.bonds.of(slot).asked.give_up(request);
      }
      bound.watched.for_each([&](address watched) {
        if (!is_lost(watched)) return;
        append_notice(notices, seat, watched, {}, 0, down{true, *lost.cause});
        if (!is_homeless && !is_service_block(block.id())) lost.is_watched = true;
      });
    });
    if (!notices.empty()) stage_.post(std::move(notices), now_);
  }
  if (is_homeless) stage_.remove(block);
  return !is_homeless;
}

}  // namespace throng::detail
