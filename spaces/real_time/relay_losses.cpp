#include "throng/actors/errors.hpp"
#include "throng/schedulers/notices.hpp"
#include "throng/spaces/real_time/relay.hpp"

// Space 0 decides who is lost, so that two spaces with a cut link between them do not both go on.
// Each home then lists its migrants who were there, each space tells its actors, and space 0 fails
// the run if nobody was watching.

namespace throng::detail {

void relay::suspect(unsigned peer, const std::string& cause) {
  if (peer == 0 || is_over_) throw run_error(cause);
  wire::Loss& news = *tell(0).mutable_suspect();
  news.set_space(peer);
  news.set_cause(cause);
}

void relay::take_loss(unsigned sender, const wire::Item& item) {
  if (item.has_suspect() && spaces_.is_peer(item.suspect().space())) {
    expel(item.suspect());
    for (const unsigned peer : spaces_.peers()) *tell(peer).mutable_expel() = item.suspect();
  } else if (item.has_expel()) {
    expel(item.expel());
  } else if (item.has_strays()) {
    loss& lost = losses_[item.strays().space()];
    for (const std::uint64_t bits : item.strays().strays()) lost.strays.insert({bits});
    lost.listed_by.insert(sender);
  } else if (item.has_mourned()) {
    losses_[item.mourned().space()].watchers_by_space[sender] = item.mourned().watchers();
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
  *tell(rank_).mutable_strays() = list;
  for (const unsigned peer : spaces_.peers()) *tell(peer).mutable_strays() = list;
}

void relay::advance_losses() {
  const auto has_all = [this](const auto& spaces) {
    return spaces.contains(rank_) && std::ranges::all_of(spaces_.peers(), [&](unsigned peer) {
             return spaces.contains(peer);
           });
  };
  for (auto& [space, lost] : losses_) {
    if (!lost.is_announced && has_all(lost.listed_by)) {
      lost.is_announced = true;
      const auto all = stage_.residents();
      for (resident* block : std::vector(all.begin(), all.end())) {
        lost.untold.insert(block->id());
        if (!block->occupied) mourn(*block);
      }
    }
    if (lost.is_announced && lost.untold.empty() && !std::exchange(lost.is_reported, true)) {
      wire::Loss& report = *tell(0).mutable_mourned();
      report.set_space(space);
      report.set_watchers(lost.watchers);
    }
    const auto had_none = [](const auto& entry) { return entry.second == 0; };
    if (has_all(lost.watchers_by_space) && std::ranges::all_of(lost.watchers_by_space, had_none)) {
      throw run_error(*lost.cause + " (no actor was watching it)");
    }
  }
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
  bool is_homeless = false;
  for (auto& entry : losses_) {
    loss& lost = entry.second;
    if (!lost.is_announced) continue;
    const auto is_lost = [&](address actor) {
      return stage_.map().owner(block_of(actor)) == entry.first || lost.strays.contains(actor);
    };
    const bool is_news = lost.untold.erase(block.id()) != 0;
    is_homeless = is_homeless || is_lost(block.state.identity.origin);

    parcel notices{block.id(), mail_class::prompt};
    block.state.bonds.for_each([&](slot_id slot, const ties& bound) {
      const seat_id seat = block.state.actors.in_slot(slot).seat;
      for (const auto& [request, asked] : bound.asked) {
        if (!is_lost(asked)) continue;
        append_notice(notices, seat, asked, request, loss_flag, no_reply{true});
      }
      for (const address watched : bound.watched) {
        if (!is_lost(watched)) continue;
        append_notice(notices, seat, watched, {}, 0, down{true, *lost.cause});
        if (is_news && !is_homeless && !is_service_block(block.id())) ++lost.watchers;
      }
    });
    if (!notices.empty()) stage_.post(std::move(notices), now_);
  }
  if (is_homeless) stage_.remove(block);
  return !is_homeless;
}

}  // namespace throng::detail
