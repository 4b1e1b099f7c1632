#include "throng/schedulers/stage.hpp"

#include <algorithm>
#include <cstdio>

#include "throng/actors/memory.hpp"
#include "throng/schedulers/thread_limits.hpp"

namespace throng::detail {
namespace {

nursery nursery_of(founding::kind_type kind) {
  if (kind == founding::brood) return nursery::of_brood();
  return kind == founding::apart ? nursery::after(1) : nursery{};
}

}  // namespace

stage::stage(const rules& run, workers& staff) : rules_(run), staff_(staff) {}

void stage::require_active(std::uint64_t count) const {
  require_threads(active_ + count, rules_.options);
}

resident& stage::add(const block_identity& identity, const nursery& births) {
  note_allocation(sizeof(resident));
  resident& added = residents_[identity.id];
  added.state.identity = identity;
  added.state.births = births;
  ids_.renew(added.state.births.lease);
  if (identity.active) {
    require_active(1);
    added.runner = staff_.hire_dedicated();
    ++active_;
  }
  return added;
}

std::vector<resident*> stage::residents() {
  std::vector<resident*> all;
  all.reserve(residents_.size());
  for (auto& entry : residents_) all.push_back(&entry.second);
  std::ranges::sort(all, {}, [](const resident* one) { return one->state.identity.id; });
  return all;
}

resident& stage::take_next() {
  resident& next = *agenda_.begin()->second;
  agenda_.erase(agenda_.begin());
  next.wake = never;
  return next;
}

void stage::wake_by(resident& block, tick due) {
  if (due >= block.wake) return;
  const block_id id = block.state.identity.id;
  if (block.wake != never) agenda_.erase({block.wake, id});
  block.wake = due;
  agenda_.emplace_hint(agenda_.end(), std::pair{due, id}, &block);
}

void stage::exchange(turn_report& report, tick soonest) {
  print(report.log);
  if (report.error) std::rethrow_exception(report.error);
  totals_ += std::exchange(report.change, {});
  for (alarm& raised : report.alarms) alarms_.raise(std::move(raised));
  for (const verdict& answer : report.verdicts) alarms_.hear(answer);
  for (const auto [id, kind] : report.foundings) {
    add({.id = id, .active = kind == founding::active}, nursery_of(kind));
  }
  for (parcel& mail : report.parcels) post(std::move(mail), soonest);
  report.alarms.clear();
  report.verdicts.clear();
  report.foundings.clear();
  report.parcels.clear();
}

void stage::post(parcel mail, tick soonest) {
  // Mail for a block that is gone gets an empty one, whose turn answers for the dead.
  const auto [place, is_gone] = residents_.try_emplace(mail.to());
  resident& to = place->second;
  if (is_gone) to.state.identity.id = mail.to();
  if (to.running) {
    to.arrivals.push_back(std::move(mail));
    return;
  }
  wake_by(to, mail.kind() == mail_class::delayed ? mail.due() : soonest);
  to.state.mail.post(std::move(mail));
}

bool stage::tidy(resident& block) {
  const block_identity& identity = block.state.identity;
  id_lease& lease = block.state.births.lease;
  if (identity.id == 0 || !block.state.is_spent()) {
    if (lease.end != 0) ids_.renew(lease);
    return true;
  }
  ids_.give_back(lease);
  if (identity.active) --active_;
  residents_.erase(block_id{identity.id});
  return false;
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
