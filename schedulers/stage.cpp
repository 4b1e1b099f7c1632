#include "throng/schedulers/stage.hpp"

#include <algorithm>
#include <cstdio>

#include "throng/schedulers/admission/doorkeeper.hpp"
#include "throng/schedulers/thread_limits.hpp"
#include "throng/support/memory.hpp"

namespace throng::detail {
namespace {

nursery nursery_of(founding::kind_type kind) {
  if (kind == founding::brood) return nursery::of_brood();
  return kind == founding::apart ? nursery::after(1) : nursery{};
}

void seat_services(block& office, const std::vector<service>& services) {
  const bool is_keeper = office.identity.id < first_space_block;
  for (seat_id seat = 0; seat != services.size(); ++seat) {
    const service& each = services[seat];
    if (is_keeper ? each.is_kept : each.offered) office.actors.add(*each.type, seat);
  }
  office.unstarted = true;
}

std::span<resident* const> part_of(std::span<resident* const> in_order, block_range range) {
  return {std::ranges::lower_bound(in_order, range.first, {}, &resident::id),
          std::ranges::lower_bound(in_order, range.end, {}, &resident::id)};
}

}  // namespace

stage::stage(const rules& run, workers& staff, gauges& meters)
    : rules_(run),
      staff_(staff),
      meters_(meters),
      pager_(run, meters),
      map_(run.space_count(), run.options.clock) {
  meters.max_live.set(run.options.max_live);
  meters.max_memory.set(run.options.max_memory);
  if (run.admits()) door_ = std::make_unique<doorkeeper>(run, *this);
  settle();
}

stage::~stage() = default;

void stage::require_active(std::uint64_t count) const {
  require_threads(active_ + count, rules_.options);
}

resident& stage::add(block state) {
  note_allocation(sizeof(resident));
  std::unique_ptr<worker> runner;
  if (state.identity.active) {
    require_active(1);
    runner = staff_.hire_dedicated();
    ++active_;
  }
  resident& added = residents_[state.identity.id];
  added.state = std::move(state);
  added.runner = std::move(runner);
  in_order_.clear();
  meters_.blocks.set(residents_.size());
  recount(added);
  return added;
}

void stage::found(const founding& news) {
  nursery births = nursery_of(news.kind);
  births.lease = ids_.lease();
  if (news.space) map_.place(news.id, *news.space);
  if (!owns(news.id)) return;
  block made{.identity = {.id = news.id,
                          .active = news.kind == founding::active,
                          .pinned = news.space || news.kind == founding::services},
             .births = births};
  if (news.kind == founding::services) seat_services(made, rules_.services);
  add(std::move(made));
}

std::vector<resident*> stage::split_off(resident& home, std::span<const departure> leaving,
                                        tick soonest) {
  std::vector<resident*> migrants;
  if (leaving.empty()) return migrants;
  pager_.hold(home, access::write, [&] {
    std::map<seat_id, mailbox*> mailboxes;
    for (const departure& one : leaving) {
      migrants.push_back(&add(home.state.extract(one.seat, one.migrant)));
      mailboxes[one.seat] = &migrants.back()->state.mail;
    }
    home.state.mail.divert(mailboxes, rules_.overflow);
  });
  recount(home);
  schedule(home, soonest);
  for (resident* migrant : migrants) {
    // Being held is what puts a block on the books.
    pager_.hold(*migrant, access::write, [&] { schedule(*migrant, soonest); });
  }
  return migrants;
}

void stage::remove(resident& block) {
  wake_at(block, never);
  if (block.state.identity.active) --active_;
  meters_.actors.add(-block.counted);
  meters_.places.add(-block.counted_places);
  pager_.forget(block);
  if (block.is_stirred) std::erase(stirred_, &block);
  residents_.erase(block.id());
  in_order_.clear();
  meters_.blocks.set(residents_.size());
}

resident* stage::find(block_id block) {
  const auto found = residents_.find(block);
  return found != residents_.end() ? &found->second : nullptr;
}

std::span<resident* const> stage::residents() {
  if (in_order_.empty()) {
    for (auto& entry : residents_) in_order_.push_back(&entry.second);
    std::ranges::sort(in_order_, {}, &resident::id);
  }
  return in_order_;
}

std::span<resident* const> stage::residents(block_range range) {
  return part_of(residents(), range);
}

void stage::stir(resident& tile) {
  if (std::exchange(tile.is_stirred, true)) return;
  is_stirred_in_order_ &= stirred_.empty() || stirred_.back()->id() < tile.id();
  stirred_.push_back(&tile);
}

std::span<resident* const> stage::stirred(block_range range) {
  if (!std::exchange(is_stirred_in_order_, true)) std::ranges::sort(stirred_, {}, &resident::id);
  return part_of(stirred_, range);
}

void stage::calm() {
  for (resident* tile : stirred_) tile->is_stirred = tile->state.news() != 0;
  std::erase_if(stirred_, [](const resident* tile) { return !tile->is_stirred; });
}

void stage::recount(resident& block) {
  if (block.state.identity.plan != nullptr) stir(block);
  const std::uint64_t actors = is_service_block(block.id()) ? 0 : block.state.population();
  meters_.actors.add(actors - std::exchange(block.counted, actors));
  const std::uint64_t places = block.state.places();
  meters_.places.add(places - std::exchange(block.counted_places, places));
  if (pager_.is_on() || door_) return;
  meters_.most_actors.set(std::max(meters_.most_actors.read(), meters_.actors.read()));
}

resident& stage::take_next() {
  resident& next = *agenda_.begin()->second;
  agenda_.erase(agenda_.begin());
  next.wake = never;
  return next;
}

void stage::wake_at(resident& block, tick due) {
  if (due == block.wake) return;
  if (block.wake != never) agenda_.erase({block.wake, block.id()});
  block.wake = due;
  if (due != never) agenda_.emplace_hint(agenda_.end(), std::pair{due, block.id()}, &block);
}

void stage::account(turn_report& report) {
  print(report.log);
  if (report.error) std::rethrow_exception(report.error);
  totals_ += std::exchange(report.change, {});
  for (alarm& raised : report.alarms) alarms_.raise(std::move(raised));
  for (const verdict& answer : report.verdicts) alarms_.hear(answer);
  report.alarms.clear();
  report.verdicts.clear();
}

void stage::post(parcel mail, tick soonest) {
  resident* to = find(mail.to());
  if (to == nullptr) to = &add({{.id = mail.to()}});
  if (to->occupied) {
    to->arrivals.push_back(std::move(mail));
    return;
  }
  wake_at(*to, std::min(to->wake, mail.due_by(soonest)));
  const std::size_t bytes = mail.loose_bytes();
  to->state.mail.post(std::move(mail));
  pager_.note_mail(*to, bytes);
}

void stage::post_to_all(const parcel& mail, tick soonest, bool with_migrants) {
  for (const resident* each : residents()) {
    if (is_service_block(each->id())) continue;
    if (with_migrants || !each->state.identity.is_migrant())
      post(mail.copy_for(each->id()), soonest);
  }
}

void stage::print(std::string& log) const {
  if (log.empty()) return;
  const std::string lines = std::exchange(log, {});
  if (rules_.options.log_sink) {
    rules_.options.log_sink(lines);
  } else {
    std::fwrite(lines.data(), 1, lines.size(), stderr);
  }
}

}  // namespace throng::detail
