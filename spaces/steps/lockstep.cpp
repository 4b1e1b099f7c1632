#include "throng/spaces/steps/lockstep.hpp"

#include <algorithm>

#include "throng/schedulers/admission/doorkeeper.hpp"
#include "throng/schedulers/parking/bundles.hpp"
#include "throng/spaces/wire.hpp"

namespace throng::detail {
namespace {

tick first_due(const turn_report& report, tick soonest) {
  if (!report.broadcasts.empty() || !report.local_broadcasts.empty()) return soonest;
  tick due = report.shipped_due;
  for (const parcel& mail : report.parcels) due = std::min(due, mail.due());
  return std::max(due, soonest);
}

/// The space that was named for a block which the report itself founds.
std::optional<std::uint32_t> named_space(const turn_report& report, block_id block) {
  if (is_service_block(block)) return std::nullopt;
  const auto found = std::ranges::lower_bound(report.foundings, block, {}, &founding::id);
  return found != report.foundings.end() && found->id == block ? found->space : std::nullopt;
}

}  // namespace

lockstep::lockstep(const rules& run, stage& blocks, cluster& spaces)
    : rules_(run),
      stage_(blocks),
      door_(blocks.door()),
      spaces_(spaces),
      shipping_(spaces),
      balancer_(spaces.size()),
      housekeeping_(run, blocks, spaces) {}

totals lockstep::counts() const {
  totals all = others_;
  return all += stage_.counts();
}

void lockstep::direct(turn_report& report, tick soonest) {
  if (spaces_.rank() != 0) report.change = {};
  address_mail(report);
  hold_mail(report);
  carry_out(report, soonest);
}

void lockstep::post_between_runs(std::vector<parcel> mail, tick soonest) {
  housekeeping_.migrants().readdress(mail, rules_.overflow);
  post_all(mail, soonest);
}

void lockstep::hold_mail(turn_report& report) {
  const bool was_bundled = open_bundles(report.parcels);
  const auto mail = std::ranges::stable_partition(
      report.parcels, [](const parcel& each) { return each.kind() == mail_class::control; });
  std::vector<parcel> held(std::move_iterator{mail.begin()}, std::move_iterator{mail.end()});
  report.parcels.erase(mail.begin(), mail.end());
  if (was_bundled) stow_in_bundles(held, rules_.overflow);
  std::ranges::move(held, std::back_inserter(directed_.parcels));
}

/// Finds migrants, and founds the blocks of services that are mailed for the first time.
void lockstep::address_mail(turn_report& report) const {
  housekeeping_.migrants().readdress(report.parcels, rules_.overflow);
  for (const parcel& mail : report.parcels) {
    if (is_service_block(mail.to()) && !service_blocks_.contains(mail.to())) {
      report.foundings.push_back({mail.to(), founding::services});
    }
  }
}

void lockstep::dispatch(resident& block) noexcept {
  try {
    // A tile may have been parked since it sent its mail.
    const bool was_bundled = stage_.parking().is_on() && open_bundles(block.report.parcels);
    address_mail(block.report);
    if (spaces_.size() > 1) ship(block.report);
    if (was_bundled) stow_in_bundles(block.report.parcels, rules_.overflow);
  } catch (...) {
    if (!block.report.error) block.report.error = std::current_exception();
  }
}

void lockstep::ship(turn_report& report) {
  if (has_news(report)) shipping_.add_news(report);
  std::uint64_t local = 0;
  std::uint64_t remote = 0;
  std::erase_if(report.parcels, [&](const parcel& mail) {
    const auto named = named_space(report, mail.to());
    const unsigned owner = named ? *named % spaces_.size() : stage_.map().owner(mail.to());
    (owner == spaces_.rank() ? local : remote) += mail.message_count();
    if (owner == spaces_.rank()) return false;
    report.shipped_due = std::min(report.shipped_due, mail.due());
    shipping_.add_mail(owner, report.source, mail);
    return true;
  });
  stage_.meters().local_messages += local;
  stage_.meters().remote_messages += remote;
}

barrier::outlook lockstep::open(bool stop) {
  busy_since_.reset();
  agreement agreed{{stage_.next_wake(), stop || stage_.parking().is_outgrown()}};
  if (door_ != nullptr) agreed.ahead.next = std::min(agreed.ahead.next, door_->next_entry());
  meet(agreed, stage_.counts(), &wire::Marker::mutable_open);
  spaces_.take_waiting_time();
  busy_since_ = wall_clock::now();
  return agreed.ahead;
}

barrier::outlook lockstep::pass(passage kind, std::span<resident* const> due, tick soonest,
                                bool stop) {
  agreement agreed{{first_due(directed_, soonest), stop || stage_.parking().is_outgrown()}};
  totals ours = stage_.counts();
  for (resident* block : due) {
    stage_.schedule(*block, soonest);
    stage_.recount(*block);
    ours += block->report.change;
    agreed.ahead.next = std::min(agreed.ahead.next, first_due(block->report, soonest));
    agreed.has_chores = agreed.has_chores || housekeeping::has_chores(*block);
  }
  agreed.ahead.next = std::min(agreed.ahead.next, stage_.next_wake());
  if (door_ != nullptr) agreed.ahead.next = std::min(agreed.ahead.next, next_entry(due, soonest));
  meet(agreed, ours, &wire::Marker::mutable_step);
  carry_out_all(kind, due, soonest);
  tidy(due, agreed, soonest);
  if (door_ != nullptr) door_->review(soonest);
  stage_.settle();
  return agreed.ahead;
}

/// Migrants change spaces only once the next step is agreed on, and may then let others in.
tick lockstep::next_entry(std::span<resident* const> due, tick soonest) {
  const tick next = door_->review(soonest);
  const auto is_left = [](const resident* block) { return !block->report.departures.empty(); };
  return std::ranges::any_of(due, is_left) ? soonest : next;
}

/// Trades markers, and turns this space's view into that of all.
void lockstep::meet(agreement& view, const totals& ours, wire::Step* (wire::Marker::*call)()) {
  const auto busy = take_busy_time();
  if (spaces_.size() == 1) return;

  wire::Marker marker;
  wire::Step& mine = *(marker.*call)();
  mine.set_next(view.ahead.next);
  mine.set_stop(view.ahead.stop);
  mine.set_has_chores(view.has_chores);
  mine.set_busy_nanoseconds(nanoseconds_in(busy));
  *mine.mutable_totals() = pack(ours);
  shipping_.flush();
  auto markers = spaces_.gather(std::move(marker), [this](wire::Frame& frame) { receive(frame); });

  others_ = {};
  std::vector<std::chrono::nanoseconds> times;
  for (unsigned space = 0; space != markers.size(); ++space) {
    const wire::Step& theirs = *(markers[space].*call)();
    view.ahead = {std::min(view.ahead.next, theirs.next()), view.ahead.stop || theirs.stop()};
    view.has_chores = view.has_chores || theirs.has_chores();
    if (space != spaces_.rank()) others_ += unpack(theirs.totals());
    times.emplace_back(theirs.busy_nanoseconds());
  }
  if (busy_since_ && rules_.options.balance) view.transfers = balancer_.weigh(times);
}

/// The time since the last call that was not spent waiting for other spaces.
std::chrono::nanoseconds lockstep::take_busy_time() {
  const auto waited = spaces_.take_waiting_time();
  if (!busy_since_) return {};
  const auto now = wall_clock::now();
  const auto busy = now - *std::exchange(busy_since_, now) - waited;
  stage_.meters().compute_nanoseconds.add(nanoseconds_in(busy));
  stage_.meters().barrier_nanoseconds.add(nanoseconds_in(waited));
  return busy;
}

void lockstep::receive(wire::Frame& frame) {
  for (wire::Report& packed : *frame.mutable_reports()->mutable_reports()) {
    stage_.parking().relieve(received_.emplace_back(unpack(packed)).parcels);
  }
}

void lockstep::carry_out_all(passage kind, std::span<resident* const> due, tick soonest) {
  if (kind == passage::turns) carry_out(directed_, soonest);
  const auto take = [&](turn_report& report) {
    if (kind == passage::setup_calls) hold_mail(report);
    carry_out(report, soonest);
  };
  if (!received_.empty()) std::ranges::stable_sort(received_, {}, &turn_report::source);
  auto remote = received_.begin();
  for (resident* block : due) {
    for (; remote != received_.end() && remote->source < block->id(); ++remote) take(*remote);
    stage_.parking().note_posted(*block);
    take(block->report);
  }
  std::for_each(remote, received_.end(), take);
  received_.clear();
}

void lockstep::carry_out(turn_report& report, tick soonest) {
  if (spaces_.rank() != 0) report.log.clear();
  stage_.account(report);
  for (const founding& news : report.foundings) {
    const bool is_new = news.kind != founding::services || service_blocks_.insert(news.id).second;
    if (is_new) stage_.found(news);
  }
  // Before the mail, as they are when a report comes in pieces.
  for (const parcel& mail : report.broadcasts) stage_.post_to_all(mail, soonest);
  if (stage_.parking().is_on()) {
    // Out of the report, which may be stowed as room is made, and is to keep no room for them.
    std::vector<parcel> parcels = std::exchange(report.parcels, {});
    post_all(parcels, soonest);
  } else if (!report.parcels.empty()) {
    post_all(report.parcels, soonest);
  }
  for (const parcel& mail : report.local_broadcasts) stage_.post_to_all(mail, soonest);
  report.clear_mail();
}

void lockstep::post_all(std::span<parcel> parcels, tick soonest) {
  for (parcel& mail : parcels) {
    if (mail.kind() == mail_class::bundle) {
      std::vector<parcel> bundled = std::exchange(mail, {}).unbundle();
      post_all(bundled, soonest);
    } else if (stage_.owns(mail.to())) {
      if (door_ != nullptr && mail.kind() == mail_class::control) door_->screen_births(mail);
      stage_.post(std::move(mail), soonest);
    }
  }
}

void lockstep::tidy(std::span<resident* const> due, const agreement& agreed, tick soonest) {
  std::vector<resident*> living;
  for (resident* block : due) {
    if (block->state.is_ghost()) {
      if (block->state.is_spent()) stage_.remove(*block);
    } else if (housekeeping::has_chores(*block)) {
      living.push_back(block);
    }
  }
  const auto transfers = agreed.transfers.value_or(std::vector<balancer::transfer>{});
  if (agreed.has_chores || !transfers.empty()) housekeeping_.run(living, transfers, soonest);
  if (agreed.transfers) {
    for (resident* block : stage_.residents()) block->cost = {};
  }
}

}  // namespace throng::detail
