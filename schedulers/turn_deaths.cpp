#include <utility>

#include "throng/actors/errors.hpp"
#include "throng/actors/post.hpp"
#include "throng/schedulers/notices.hpp"
#include "throng/schedulers/turn.hpp"

namespace throng::detail {

void turn::bury(seat_id seat) {
  const slot_id slot = slot_of(seat);
  const auto failure = std::exchange(failure_, std::nullopt);
  const auto bound = block_->bonds.release(slot);
  if (failure) {
    if (!bound || bound->watchers.empty()) throw run_error(describe(seat, *failure));
    report_->alarms.push_back(
        {address_of(block, seat), bound->watchers.size(), describe(seat, *failure)});
    ++report_->change.failures;
  }
  if (log_.wants(activity::kill)) {
    log_.write(activity::kill, address_of(block, seat), behavior_name(seat),
               failure ? "failed" : "");
  }

  if (bound) {
    for (const auto& [debt, needs_reply] : bound->debts) {
      if (needs_reply) refuse(seat, debt, true);
    }
    bound->waiting.for_each(
        [&](const letter& lost) { bounce(lost.run, lost.record.data(), seat); });
    waiting -= bound->waiting.size();
    for (const address target : bound->watched)
      post_control(mail, seat, target, watch_change{false});
    for (const address watcher : bound->watchers) {
      if (failure) {
        post<notice_flag | alarm_flag>(*this, seat, watcher, {}, down{true, *failure});
      } else {
        post<notice_flag>(*this, seat, watcher, {}, down{});
      }
    }
  }

  dying_ = false;
  successor_ = nullptr;
  forget_timeouts(slot);
  block_->actors.remove(slot);
  block_->births.vacate(seat);
  --report_->change.actors;
}

void turn::watch(seat_id watcher, address target) {
  if (block_->bonds.of(slot_of(watcher)).watched.insert(target).second) {
    post_control(mail, watcher, target, watch_change{true});
  }
}

void turn::unwatch(seat_id watcher, address target) {
  if (block_->bonds.of(slot_of(watcher)).watched.erase(target) != 0) {
    post_control(mail, watcher, target, watch_change{false});
  }
}

void turn::change_watcher(seat_id target, address watcher, bool watches) {
  if (!block_->actors.find(target)) {
    if (watches) post<notice_flag>(*this, target, watcher, {}, down{});
  } else if (watches) {
    block_->bonds.of(slot_of(target)).watchers.insert(watcher);
  } else {
    block_->bonds.of(slot_of(target)).watchers.erase(watcher);
  }
}

}  // namespace throng::detail
